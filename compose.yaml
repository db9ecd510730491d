services:
  bot:
    build: .
    env_file: .env
    environment:
      ALLFIVES_DATABASE: data/allfives.db
    volumes:
      - data:/srv/data
    init: true
    # However often Docker restarts it, the bot keeps within Discord's daily allowance of logins.
    restart: unless-stopped

volumes:
  data:
