image: {repository: registry.example.com/nodgate}
existingSecret: nodgate
postgres: {host: postgres.example.com, caSecret: postgres-ca}
kafka: {bootstrapServers: "kafka.example.com:9093", caSecret: kafka-ca}
oidc: {issuer: "https://id.example.com/realms/company", clientId: nodgate}
ingress: {dashboardHost: nodgate.example.com, gateHost: gate.example.com, tlsSecret: nodgate-tls}
