# Build from the top of the checkout: docker build -f deploy/Dockerfile .
FROM python:3.11-slim AS build
RUN python -m venv /opt/ginrummy
WORKDIR /source
COPY requirements.lock ./
RUN /opt/ginrummy/bin/pip install --no-cache-dir --no-deps -r requirements.lock
COPY pyproject.toml requirements.txt README.md ./
COPY ginrummy ginrummy
COPY games games
COPY templates templates
COPY static static
RUN /opt/ginrummy/bin/pip install --no-cache-dir --no-deps . && /opt/ginrummy/bin/pip check

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data ginrummy \
    && install -d -o ginrummy -g ginrummy -m 700 /data
COPY --from=build /opt/ginrummy /opt/ginrummy
ENV PATH=/opt/ginrummy/bin:$PATH GINRUMMY_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=10s --start-period=2m \
    CMD ["python", "-c", "from urllib.request import ProxyHandler, build_opener; build_opener(ProxyHandler({})).open('http://127.0.0.1:8000/healthz', timeout=8)"]
ENTRYPOINT ["ginrummy"]
CMD ["serve", "--host", "0.0.0.0"]
