# Build from a directory that holds a trueup-operator made with CGO_ENABLED=0, and the
# certificates to trust as ca-certificates.crt. docs/operator.md has the commands.
FROM scratch
COPY ca-certificates.crt /etc/ssl/certs/
COPY trueup-operator /
USER 65532
ENTRYPOINT ["/trueup-operator"]
