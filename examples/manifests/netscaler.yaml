version: 2
vendor: netscaler
owner: shop
objects:
  - {kind: lbmonitor, name: shop-up, type: HTTP, interval: 10s}
  - {kind: server, name: web1, ipaddress: 192.0.2.1}
  - kind: servicegroup
    name: shop
    servicetype: HTTP
    members: [{server: web1, port: 80}]
    monitors: [{name: shop-up}]
  - {kind: lbvserver, name: shop, servicetype: HTTP, ipv46: 198.51.100.10, port: 80, servicegroups: [{name: shop}]}
