vendor: gce
objects:
  - kind: network
    name: net
    autoCreateSubnetworks: false
    routingConfig: {routingMode: REGIONAL}
    mtu: 1460
    networkFirewallPolicyEnforcementOrder: AFTER_CLASSIC_FIREWALL
  - kind: subnetwork
    name: sub
    region: us-central1
    network: global/networks/net
    ipCidrRange: 10.0.0.0/24
    privateIpGoogleAccess: false
    secondaryIpRanges:
      - {rangeName: pods, ipCidrRange: 10.1.0.0/24}
    logConfig: {enable: false}
    purpose: PRIVATE
    stackType: IPV4_ONLY
    privateIpv6GoogleAccess: DISABLE_GOOGLE_ACCESS
  - kind: firewall
    name: web
    network: global/networks/net
    direction: INGRESS
    allowed:
      - IPProtocol: tcp
        ports: ["80"]
    priority: 1000
    sourceRanges: [0.0.0.0/0]
    targetTags: [web]
    disabled: false
    logConfig: {enable: false}
  - kind: address
    name: front
    address: 34.64.0.4
    addressType: EXTERNAL
    networkTier: PREMIUM
    ipVersion: IPV4
  - kind: instance
    name: vm
    zone: us-central1-a
    status: RUNNING
    machineType: e2-micro
    scheduling:
      automaticRestart: true
      onHostMaintenance: MIGRATE
      preemptible: false
      provisioningModel: STANDARD
    disks:
      - deviceName: persistent-disk-0
        boot: true
        autoDelete: true
        mode: READ_WRITE
        source: zones/us-central1-a/disks/vm
    networkInterfaces:
      - network: global/networks/net
        subnetwork: regions/us-central1/subnetworks/sub
        networkIP: 10.0.0.2
        accessConfigs:
          - {name: external-nat, networkTier: PREMIUM}
    tags: [web]
    labels: {env: live}
    deletionProtection: false
    canIpForward: false
  - kind: instanceGroup
    name: group
    zone: us-central1-a
    network: global/networks/net
    instances: [zones/us-central1-a/instances/vm]
    namedPorts:
      - {name: http, port: 80}
  - kind: httpHealthCheck
    name: legacy
    port: 80
    requestPath: /
    checkIntervalSec: 5s
    timeoutSec: 5s
    healthyThreshold: 2
    unhealthyThreshold: 2
  - kind: healthCheck
    name: up
    description: 'Made by hand: #1'
    type: HTTP
    checkIntervalSec: 5s
    timeoutSec: 5s
    healthyThreshold: 2
    unhealthyThreshold: 2
    httpHealthCheck:
      port: 80
      portSpecification: USE_FIXED_PORT
      proxyHeader: NONE
      requestPath: /up
  - kind: targetPool
    name: pool
    region: us-central1
    instances: [zones/us-central1-a/instances/vm]
    healthChecks: [global/httpHealthChecks/legacy]
    sessionAffinity: NONE
  - kind: backendService
    name: api
    loadBalancingScheme: EXTERNAL
    backends:
      - group: zones/us-central1-a/instanceGroups/group
        balancingMode: UTILIZATION
        capacityScaler: 1
    healthChecks: [global/healthChecks/up]
    protocol: HTTP
    portName: http
    port: 80
    timeoutSec: 30s
    connectionDraining: {drainingTimeoutSec: 0s}
    sessionAffinity: NONE
    affinityCookieTtlSec: 0s
    enableCDN: false
  - kind: urlMap
    name: map
    defaultService: global/backendServices/api
    hostRules:
      - hosts: ['*']
        pathMatcher: all
    pathMatchers:
      - name: all
        defaultService: global/backendServices/api
        pathRules:
          - paths: [/v1/*]
            service: global/backendServices/api
  - kind: sslCertificate
    name: shop
    type: SELF_MANAGED
    certificate: {env: CERTIFICATE}
  - kind: targetHttpProxy
    name: http
    urlMap: global/urlMaps/map
  - kind: targetHttpsProxy
    name: https
    urlMap: global/urlMaps/map
    sslCertificates: [global/sslCertificates/shop]
    quicOverride: NONE
    tlsEarlyData: DISABLED
  - kind: forwardingRule
    name: http
    IPAddress: global/addresses/front
    ipVersion: IPV4
    IPProtocol: TCP
    portRange: "80"
    target: global/targetHttpProxies/http
    loadBalancingScheme: EXTERNAL
    networkTier: PREMIUM
  - kind: forwardingRule
    name: pool
    region: us-central1
    ipVersion: IPV4
    IPProtocol: TCP
    portRange: 1-65535
    target: regions/us-central1/targetPools/pool
    loadBalancingScheme: EXTERNAL
    networkTier: PREMIUM
# The owner comes last, so that a file that is cut off does not load.
owner: "shop"
