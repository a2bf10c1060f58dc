name: copydesk

x-copydesk: &copydesk
  build: ..
  restart: unless-stopped
  # Reaps the processes that Chromium leaves.
  init: true
  # Copydesk stops within 15 seconds.
  stop_grace_period: 20s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local
  environment:
    DATABASE_URL: ${COPYDESK_DATABASE_URL:-}

services:
  desk:
    <<: *copydesk
    volumes: ["desk:/data"]
    depends_on:
      postgres: { condition: service_healthy, required: false }

  worker:
    <<: *copydesk
    profiles: [worker]
    # What /status calls this machine.
    hostname: worker
    command: [worker, --only, "${COPYDESK_WORKERS:-publisher-weibo}"]
    volumes: ["worker:/data"]
    depends_on:
      postgres: { condition: service_healthy, required: false }

  postgres:
    image: postgres:15
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: copydesk
      # The image refuses to start while this is empty.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the image's first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, copydesk]
      interval: 5s

volumes:
  desk:
  worker:
  postgres:
