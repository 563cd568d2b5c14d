vendor: bigip
objects:
  - kind: partition
    name: Shop
    defaultRouteDomain: 0
  - kind: folder
    name: app
    partition: Shop
  - kind: certificate
    name: shop.crt
    partition: Common
    checksum: {env: CHECKSUM}
    keyChecksum: {env: KEY_CHECKSUM}
  - kind: monitor
    name: open
    partition: Common
    type: tcp
    defaultsFrom: /Common/tcp
    destination: '*:*'
    interval: 10s
    timeout: 31s
    upInterval: 0s
    timeUntilUp: 0s
    manualResume: false
    transparent: false
    adaptive: false
    reverse: false
    ipDscp: 0
  - kind: monitor
    name: up
    partition: Common
    type: http
    defaultsFrom: /Common/http
    destination: '*:*'
    interval: 5s
    timeout: 16s
    upInterval: 0s
    timeUntilUp: 0s
    manualResume: false
    transparent: false
    adaptive: false
    send: GET /up\r\n
    recv: "200"
    reverse: false
    ipDscp: 0
    username: probe
  - kind: monitor
    name: up-tls
    partition: Common
    type: https
    defaultsFrom: /Common/https
    destination: '*:*'
    interval: 5s
    timeout: 16s
    upInterval: 0s
    timeUntilUp: 0s
    manualResume: false
    transparent: false
    adaptive: false
    send: GET /\r\n
    reverse: false
    ipDscp: 0
  - kind: node
    name: 192.0.2.3
    partition: Common
    address: 192.0.2.3
    connectionLimit: 0
    rateLimit: 0
    ratio: 1
    dynamicRatio: 1
    logging: false
    state: enabled
  - kind: node
    name: api
    partition: Common
    fqdn:
      name: api.example.com
      addressFamily: ipv4
      autopopulate: false
      interval: 3600s
      downInterval: 5s
    connectionLimit: 0
    rateLimit: 0
    ratio: 1
    dynamicRatio: 1
    logging: false
    state: enabled
  - kind: node
    name: web1
    partition: Common
    address: 192.0.2.1
    description: 'rack 4: top'
    connectionLimit: 0
    rateLimit: 0
    ratio: 1
    dynamicRatio: 1
    logging: false
    state: enabled
  - kind: pool
    name: blue
    partition: Common
    loadBalancingMode: round-robin
    members:
      - node: /Common/192.0.2.3
        port: 80
        ratio: 1
        dynamicRatio: 1
        priorityGroup: 0
        connectionLimit: 0
        rateLimit: 0
        logging: false
        inheritProfile: true
        state: enabled
      - node: /Common/web1
        port: 80
        ratio: 2
        dynamicRatio: 1
        priorityGroup: 0
        connectionLimit: 0
        rateLimit: 0
        logging: false
        inheritProfile: true
        state: enabled
    monitors: [/Common/open, /Common/up]
    minMonitors: 1
    allowNat: true
    allowSnat: true
    minActiveMembers: 0
    reselectTries: 0
    slowRampTime: 10s
    serviceDownAction: none
    minUpMembers: 0
    minUpMembersAction: failover
    minUpMembersChecking: false
    queueOnConnectionLimit: false
    queueDepthLimit: 0
    queueTimeLimit: 0s
  - kind: pool
    name: green
    partition: Shop
    subPath: app
    loadBalancingMode: round-robin
    allowNat: true
    allowSnat: true
    minActiveMembers: 0
    reselectTries: 0
    slowRampTime: 10s
    serviceDownAction: none
    minUpMembers: 0
    minUpMembersAction: failover
    minUpMembersChecking: false
    queueOnConnectionLimit: false
    queueDepthLimit: 0
    queueTimeLimit: 0s
  - kind: snatpool
    name: out
    partition: Common
    members: [192.0.2.100]
  - kind: profile-http
    name: web
    partition: Common
    defaultsFrom: /Common/http
    insertXforwardedFor: true
    acceptXff: false
    oneconnectTransformations: true
    redirectRewrite: none
    serverAgentName: BigIP
    proxyType: reverse
    requestChunking: preserve
    responseChunking: selective
    hsts:
      mode: false
      maximumAge: 16070400s
      includeSubdomains: true
      preload: false
    enforcement: {maxHeaderCount: 64, maxHeaderSize: 32768, unknownMethod: allow}
  - kind: profile-tcp
    name: lan
    partition: Common
    defaultsFrom: /Common/tcp-lan-optimized
    idleTimeout: 300s
    keepAliveInterval: 1800s
    closeWaitTimeout: 5s
    finWaitTimeout: 5s
    finWait_2Timeout: 300s
    timeWaitTimeout: 2s
    zeroWindowTimeout: 20s
    nagle: disabled
    congestionControl: high-speed
    delayedAcks: true
    fastOpen: false
    deferredAccept: false
    verifiedAccept: false
    initCwnd: 3
    initRwnd: 3
    proxyBufferHigh: 131072
    proxyBufferLow: 98304
    sendBufferSize: 65535
    receiveWindowSize: 65535
  - kind: profile-client-ssl
    name: tls
    partition: Common
    defaultsFrom: /Common/clientssl
    certKeyChain:
      - {cert: /Common/shop.crt, key: /Common/shop.key, usage: SERVER}
    inheritCertkeychain: false
    ciphers: DEFAULT
    cipherGroup: ""
    options: [dont-insert-empty-fragments, no-tlsv1.3]
    sniDefault: false
    sniRequire: false
    peerCertMode: ignore
    renegotiation: true
    secureRenegotiation: require
    allowNonSsl: false
    cacheSize: 262144
    cacheTimeout: 3600s
  - kind: persistence-cookie
    name: sticky
    partition: Common
    defaultsFrom: /Common/cookie
    method: insert
    cookieName: shop
    expiration: 0s
    httponly: true
    secure: true
    alwaysSend: false
    cookieEncryption: disabled
    hashLength: 0
    hashOffset: 0
    timeout: 180s
    matchAcrossPools: false
    matchAcrossServices: false
    matchAcrossVirtuals: false
    mirror: false
    overrideConnectionLimit: false
  - kind: persistence-source-addr
    name: by-source
    partition: Common
    defaultsFrom: /Common/source_addr
    hashAlgorithm: default
    mapProxies: true
    timeout: 300s
    matchAcrossPools: false
    matchAcrossServices: false
    matchAcrossVirtuals: false
    mirror: false
    overrideConnectionLimit: false
  - kind: data-group
    name: office
    partition: Common
    type: ip
    records:
      - {name: 192.0.2.0/24, data: hq}
  - kind: rule
    name: route
    partition: Common
    apiAnonymous: |-
      when HTTP_REQUEST {
      	if { [class match [IP::client_addr] equals office] } {
      		pool blue
      	}
      }
  - kind: virtual
    name: blue
    partition: Common
    destination: 198.51.100.10:443
    mask: 255.255.255.255
    source: 0.0.0.0/0
    ipProtocol: tcp
    enabled: true
    pool: /Common/blue
    profiles:
      - {name: /Common/lan, context: all}
      - {name: /Common/tls, context: clientside}
      - {name: /Common/web, context: all}
    persist:
      - {name: /Common/sticky, default: true}
    fallbackPersistence: /Common/by-source
    rules: [/Common/route]
    sourceAddressTranslation: {type: snat, pool: /Common/out}
    vlansEnabled: false
    translateAddress: true
    translatePort: true
    sourcePort: preserve
    connectionLimit: 0
    rateLimit: 0
    autoLasthop: default
    mirror: false
# The owner comes last, so that a file that is cut off does not load.
owner: "shop"
