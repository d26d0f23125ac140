# docs/guides/serve-a-team.md says how to run this image.
FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w -X browser-gateway/gateway.version=$VERSION" -o /browser-gateway .

FROM debian:bookworm-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates chromium fonts-liberation tini \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home --uid 10001 gateway
COPY --from=build /browser-gateway /usr/local/bin/
USER 10001
WORKDIR /home/gateway
# tini reaps the processes that a killed browser leaves.
ENTRYPOINT ["tini", "--", "browser-gateway"]
CMD ["mcp"]
