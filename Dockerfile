FROM python:3.11-slim-bookworm

COPY . /source
RUN python -m venv /opt/sobremesa \
    && /opt/sobremesa/bin/pip install --no-cache-dir --only-binary :all: /source \
    && rm -r /source \
    && useradd --uid 1000 sobremesa \
    && install -d -o sobremesa -m 700 /data

ENV PATH=/opt/sobremesa/bin:$PATH SOBREMESA_DATA=/data SOBREMESA_PORT=8080
USER sobremesa
VOLUME /data
EXPOSE 8080
HEALTHCHECK --start-period=10m \
    CMD python -c "import urllib.request as u; u.urlopen('http://127.0.0.1:$SOBREMESA_PORT/healthz')"
CMD ["sobremesa"]
