FROM python:3.11-slim

WORKDIR /app
COPY pyproject.toml requirements.txt README.md LICENSE ./
COPY bot bot
COPY cogs cogs
# As constraints, the pinned requirements fix the versions without bringing in the test tools.
RUN pip install --no-cache-dir -c requirements.txt . \
    && useradd --uid 1000 fives \
    && install -d -o fives /srv/data

USER fives
WORKDIR /srv
VOLUME /srv/data
HEALTHCHECK --interval=60s --timeout=20s --start-period=120s CMD ["all-fives", "status"]
ENTRYPOINT ["all-fives"]
