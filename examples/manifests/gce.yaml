version: 2
vendor: gce            # one kind for both scopes: global unless it has a region
owner: shop
objects:
  - {kind: targetPool, name: lb, region: europe-west1, instances: [europe-west1-d/vm-0]}
  - {kind: healthCheck, name: up, type: HTTP, httpHealthCheck: {port: 80}}
  - kind: backendService
    name: api
    region: us-central1
    loadBalancingScheme: INTERNAL_MANAGED
    protocol: HTTP
    localityLbPolicy: MAGLEV
    healthChecks: [global/healthChecks/up]
