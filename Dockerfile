# One image for the five services and the command.
FROM maven:3.9.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mkdir /package && tar -xzf "$(scripts/package)" -C /package --strip-components=1

FROM eclipse-temurin:17.0.15_6-jre-noble
RUN useradd --uid 10001 --user-group --create-home nodgate && install -d -m 700 -o nodgate -g nodgate /var/lib/nodgate
COPY --from=build /package /opt/nodgate
ENV PATH=/opt/nodgate/bin:$PATH
USER 10001:10001
EXPOSE 8080 9000
CMD ["nodgate", "--help"]
