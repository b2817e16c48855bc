FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt "/source[postgres]"
RUN useradd --create-home --uid 10001 cageside && install --directory --owner cageside /data

# There is no VOLUME line, which Railway refuses. Mount one on /data, or the leagues go with the container.
USER cageside
ENV CAGESIDE_DATA_DIR=/data
WORKDIR /data

ENTRYPOINT ["cageside"]
CMD ["run"]
