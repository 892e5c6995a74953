# Shipyard on PostgreSQL. docs/hosting.md explains the variables.
services:
  app:
    build: .
    command: ["shipyard", "serve", "--host", "0.0.0.0", "--workers", "${SHIPYARD_WORKERS:-2}"]
    environment:
      DATABASE_URL: postgres://shipyard@db:5432/shipyard
      # Apart from the URL, so that it needs no percent-encoding.
      PGPASSWORD: ${POSTGRES_PASSWORD:-shipyard}
      SHIPYARD_ALLOWED_HOSTS: ${SHIPYARD_ALLOWED_HOSTS:-}
      SHIPYARD_HTTPS_PROXY: ${SHIPYARD_HTTPS_PROXY:-false}
      SHIPYARD_RATE_FACTOR: ${SHIPYARD_RATE_FACTOR:-}
      SHIPYARD_MOST_SHIPS: ${SHIPYARD_MOST_SHIPS:-}
      SHIPYARD_CAP_FACTOR: ${SHIPYARD_CAP_FACTOR:-}
      SHIPYARD_EMAIL_URL: ${SHIPYARD_EMAIL_URL:-}
      SHIPYARD_EMAIL_FROM: ${SHIPYARD_EMAIL_FROM:-}
    ports:
      - "${SHIPYARD_PUBLISH:-127.0.0.1:8000}:8000"
    volumes:
      # Holds the secret key, which is generated on the first start.
      - data:/data
    depends_on:
      db:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"
      interval: 10s
      timeout: 15s
      start_period: 60s
    restart: unless-stopped

  db:
    image: postgres:17
    environment:
      POSTGRES_USER: shipyard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-shipyard}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that first creates the database listens on its socket alone.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "shipyard"]
      interval: 5s
      timeout: 5s
      retries: 12
    restart: unless-stopped

volumes:
  data:
  database:
