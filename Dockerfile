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
ENTRYPOINT ["all-fives"]
