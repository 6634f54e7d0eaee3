services:
  teamsheet:
    build: .
    restart: unless-stopped
    stop_grace_period: 2m
    # Secrets, as NAME=value lines.
    env_file:
      - path: secrets.env
        required: false
    volumes:
      - data:/data
      - ./config.toml:/data/config.toml:ro
    # To reach the pages, also set host = "0.0.0.0" under [pages]. This line keeps them to your own machine.
    ports:
      - "127.0.0.1:8400:8400"
    logging:
      driver: local

volumes:
  data:
