services:
  bot:
    build: .
    env_file: .env
    environment:
      ALLFIVES_DATABASE: data/allfives.db
    volumes:
      - data:/srv/data
    init: true
    # Docker waits up to a minute between tries. A rejected token stops the bot before it counts as a login.
    restart: unless-stopped

volumes:
  data:
