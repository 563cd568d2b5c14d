vendor: netscaler
objects:
  - kind: server
    name: 192.0.2.3
    ipaddress: 192.0.2.3
    state: ENABLED
  - kind: server
    name: api
    domain: api.example.com
    ipv6address: false
    querytype: A
    domainresolveretry: 5s
    state: ENABLED
  - kind: server
    name: web1
    ipaddress: 192.0.2.1
    comment: 'rack 4: "top", #2'
    state: ENABLED
  - kind: server
    name: web2
    ipaddress: 2001:db8::2
    state: DISABLED
  - kind: lbmonitor
    name: up
    type: HTTP
    interval: 60s
    resptimeout: 2s
    downtime: 30s
    deviation: 0s
    retries: 3
    failureretries: 0
    successretries: 1
    httprequest: GET /up
    respcode: [200-204]
    destport: 0
    secure: false
    reverse: false
    transparent: false
    lrtm: false
    state: ENABLED
  - kind: service
    name: svc
    servername: web1
    servicetype: HTTP
    port: 8080
    monitors:
      - {name: up, weight: 1, monstate: ENABLED, passive: false}
    maxclient: 0
    maxreq: 0
    maxbandwidth: 0
    monthreshold: 0
    clttimeout: 180s
    svrtimeout: 360s
    cip: false
    usip: false
    useproxyport: true
    cka: false
    tcpb: false
    cmp: false
    sp: true
    healthmonitor: true
    cacheable: false
    downstateflush: true
    appflowlog: true
    state: ENABLED
  - kind: servicegroup
    name: pool
    servicetype: HTTP
    autoscale: DISABLED
    members:
      - {server: 192.0.2.3, port: 80, weight: 1, state: ENABLED}
      - {server: web1, port: 80, weight: 5, state: ENABLED}
    monitors:
      - {name: up, weight: 1, monstate: ENABLED, passive: false}
    maxclient: 0
    maxreq: 0
    maxbandwidth: 0
    monthreshold: 0
    clttimeout: 180s
    svrtimeout: 360s
    cip: false
    usip: false
    useproxyport: true
    cka: false
    tcpb: false
    cmp: false
    sp: false
    healthmonitor: true
    cacheable: false
    downstateflush: true
    appflowlog: true
    state: ENABLED
  - kind: sslcertkey
    name: shop
    expirymonitor: true
    notificationperiod: 30
  - kind: responderaction
    name: go
    type: redirect
    target: '"https://example.com"'
    responsestatuscode: 302
    bypasssafetycheck: false
  - kind: responderpolicy
    name: moved
    rule: HTTP.REQ.URL.EQ("/old")
    action: go
  - kind: lbvserver
    name: lb
    servicetype: HTTP
    ipv46: 198.51.100.1
    port: 80
    range: 1
    servicegroups:
      - {name: pool}
    services:
      - {name: svc, weight: 1}
    responderpolicies:
      - name: moved
        priority: 10
        gotopriorityexpression: END
        invoke: false
        bindpoint: REQUEST
    backupvserver: spare
    lbmethod: LEASTCONNECTION
    backuplbmethod: ROUNDROBIN
    persistencetype: COOKIEINSERT
    timeout: 0s
    persistencebackup: NONE
    backuppersistencetimeout: 120s
    persistmask: 255.255.255.255
    clttimeout: 180s
    downstateflush: true
    appflowlog: true
    disableprimaryondown: false
    state: ENABLED
  - kind: lbvserver
    name: spare
    servicetype: HTTP
    ipv46: 0.0.0.0
    range: 1
    lbmethod: LEASTCONNECTION
    backuplbmethod: ROUNDROBIN
    persistencetype: NONE
    timeout: 120s
    persistencebackup: NONE
    persistmask: 255.255.255.255
    clttimeout: 180s
    downstateflush: true
    appflowlog: true
    disableprimaryondown: false
    state: ENABLED
  - kind: csaction
    name: act
    targetlbvserver: lb
  - kind: cspolicy
    name: all
    rule: "true"
    action: act
  - kind: csvserver
    name: cs
    servicetype: SSL
    ipv46: 198.51.100.1
    port: 443
    range: 1
    cspolicies:
      - {name: all, priority: 10, invoke: false}
    lbvserver: spare
    certificates:
      - {name: shop}
    casesensitive: true
    stateupdate: DISABLED
    precedence: RULE
    persistencetype: NONE
    timeout: 120s
    persistencebackup: NONE
    persistmask: 255.255.255.255
    clttimeout: 180s
    downstateflush: true
    appflowlog: true
    disableprimaryondown: false
    state: ENABLED
# The owner comes last, so that a file that is cut off does not load.
owner: "shop"
