FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/deathmark && /opt/deathmark/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/deathmark /opt/deathmark
RUN useradd --uid 10001 --no-create-home deathmark && install -d -o deathmark -m 700 /data
# Both default places are then on the volume: /data/deathmark/{config.toml,deathmark.db}
ENV PATH=/opt/deathmark/bin:$PATH XDG_CONFIG_HOME=/data XDG_DATA_HOME=/data PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
ENTRYPOINT ["deathmark"]
CMD ["run"]
