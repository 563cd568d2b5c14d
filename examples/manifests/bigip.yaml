version: 2
vendor: bigip          # partition defaults to Common
owner: blue
objects:
  - {kind: node, name: api, fqdn: {name: api.example.com}}
  - {kind: node, name: web1, address: 192.0.2.1}
  - {kind: pool, name: blue, members: [{node: api, port: 443}, {node: web1, port: 80}]}
  - {kind: virtual, name: blue, destination: "198.51.100.10:80", pool: blue, profiles: [{name: http}]}
