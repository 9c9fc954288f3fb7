# From the top of the checkout: docker build --file mcp/Dockerfile --tag gyrfalcon .

FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package gyrfalcon

FROM debian:bookworm-slim
# git is for `detect_changes`, and curl for the health check. A mounted dump belongs to another user, which git must accept.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl git \
    && rm -rf /var/lib/apt/lists/* \
    && git config --system safe.directory '*' \
    && useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin gyrfalcon \
    && install --directory --owner gyrfalcon --group gyrfalcon /indexes
COPY --from=build /source/target/release/gyrfalcon /usr/local/bin/
COPY mcp/healthcheck.sh /usr/local/lib/gyrfalcon/

USER 10001:10001
ENV GYRFALCON_CACHE_DIR=/tmp/gyrfalcon
EXPOSE 8788
HEALTHCHECK --interval=30s --timeout=10s --start-period=10s CMD ["sh", "/usr/local/lib/gyrfalcon/healthcheck.sh"]
ENTRYPOINT ["gyrfalcon"]
CMD ["serve", "--http", "--bind", "0.0.0.0", "--port", "8788", "--index-dir", "/indexes"]
