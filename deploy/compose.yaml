# From the project's root: docker compose -f deploy/compose.yaml up -d --build
name: hunch

services:
  hunch:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    # Docker cannot tell exit codes apart, so run `doctor` first: a bad token is retried too.
    restart: unless-stopped
    volumes:
      - data:/data

volumes:
  data:
