# First build the service's own image: docker build --tag solitaire-server PATH/TO/solitaire-server
FROM solitaire-server
USER root
COPY . /tmp/package
RUN pip --python /opt/solitaire/bin/python install --no-cache-dir /tmp/package
USER 10001:10001
