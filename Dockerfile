# Serves the packaged model, or one that is mounted. See docs/production.md.
FROM python:3.14-slim
COPY . /source
RUN pip install --no-cache-dir /source --constraint /source/requirements.lock
RUN useradd --create-home ringkas
USER ringkas
WORKDIR /home/ringkas
EXPOSE 5001
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:5001/ping')"]
ENTRYPOINT ["ringkas", "serve", "--host", "0.0.0.0"]
