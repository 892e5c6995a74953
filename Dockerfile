FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/shipyard \
    && /opt/shipyard/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
RUN useradd --uid 1000 --create-home shipyard && install -d -o shipyard -g shipyard -m 700 /data
COPY --from=build /opt/shipyard /opt/shipyard
ENV PATH=/opt/shipyard/bin:$PATH SHIPYARD_DATA_DIR=/data PYTHONUNBUFFERED=1
USER shipyard
WORKDIR /data
VOLUME /data
EXPOSE 8000
# http.client, because urllib would go through any proxy that Docker passes in.
HEALTHCHECK --interval=10s --timeout=15s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["shipyard", "serve", "--host", "0.0.0.0"]
