name: ginrummy

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # It rotates its files.

services:
  app:
    <<: *service
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: ["serve", "--host", "0.0.0.0", "--workers", "${WORKERS:-2}"]
    init: true
    env_file: .env
    environment:
      DATABASE_URL: postgres://ginrummy@postgres:5432/ginrummy
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env} # Outside the URL it needs no escaping.
      REDIS_URL: redis://redis:6379
      # Only Caddy can reach the app, so its word on a visitor's address holds.
      GINRUMMY_TRUSTED_PROXIES: ${GINRUMMY_TRUSTED_PROXIES:-1}
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  postgres:
    <<: *service
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: ginrummy
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    shm_size: 256mb
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens on its Unix socket only.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "ginrummy"]
      interval: 5s
      retries: 24

  redis:
    <<: *service
    image: redis:7-alpine
    command: ["redis-server", "--save", ""] # It only carries news, and has nothing to keep.
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

  caddy:
    <<: *service
    image: caddy:2-alpine
    command: ["sh", "/etc/caddy/start-caddy"]
    environment:
      GINRUMMY_PUBLIC_URL: ${GINRUMMY_PUBLIC_URL:?set it in .env}
      CDN_RANGES: ${CDN_RANGES:-}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - ./start-caddy:/etc/caddy/start-caddy:ro
      - certificates:/data

networks:
  default:
    # Without it Docker relays IPv6 visitors itself, and they all arrive from its one address.
    enable_ipv6: ${IPV6:-true}

volumes:
  data:
  postgres:
  certificates:
