# An SSH host for the cluster tests, where a Docker engine answers.
FROM debian:12-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends openssh-server procps \
  && mkdir -p /run/sshd
CMD ["/usr/sbin/sshd", "-D", "-e", "-o", "AuthorizedKeysFile=/etc/ssh/test-key.pub", "-o", "StrictModes=no"]
