# The image of one service. From the root of the checkout:
#   docker build -f deploy/Dockerfile --target api-gateway -t REPOSITORY/api-gateway .

FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
ENV QUARKUS_ANALYTICS_DISABLED=true
RUN mvn --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip \
    --projects api-gateway,state-service,planner-service,executor-service --also-make package

FROM eclipse-temurin:25-jre AS runtime
# tini collects the processes that local-exec leaves behind, and curl serves the health checks of Compose.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl tini \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 slipway \
    && useradd --uid 10001 --gid 10001 --create-home --no-log-init slipway
# A number, since Kubernetes cannot tell from a name that the user is not root.
USER 10001:10001
WORKDIR /app
ENV LC_ALL=C.UTF-8 MALLOC_ARENA_MAX=2
# The JVM adds the options in JDK_JAVA_OPTIONS to these.
ENTRYPOINT ["tini", "--", "java", "-XX:MaxRAMPercentage=65", "-XX:+ExitOnOutOfMemoryError", \
    "-Djdk.httpclient.bufsize=131072", "--enable-native-access=ALL-UNNAMED", "-jar", "/app/quarkus-run.jar"]

FROM runtime AS state-service
COPY --from=build /source/state-service/target/quarkus-app /app
EXPOSE 8559

FROM runtime AS planner-service
COPY --from=build /source/planner-service/target/quarkus-app /app
EXPOSE 8560

FROM runtime AS executor-service
COPY --from=build /source/executor-service/target/quarkus-app /app
EXPOSE 8561

FROM runtime AS api-gateway
COPY --from=build /source/api-gateway/target/quarkus-app /app
EXPOSE 8558
