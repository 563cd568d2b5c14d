vendor: gridscale
objects:
  - kind: sshkey
    name: deploy
    sshkey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 deploy
  - kind: storage
    name: data
    labels: {stage=live: true}
    capacity: 20
    storage_type: storage_high
    storage_variant: distributed
  - kind: snapshot_schedule
    name: hourly
    storage_uuid: data
    run_interval: 3600s
    keep_snapshots: 2
  - kind: network
    name: lan
    l2security: false
    dhcp_active: true
    dhcp_range: 192.168.121.0/24
  - kind: ip
    name: lb4
    family: 4
    failover: false
    reverse_dns: ""
  - kind: ip
    name: lb6
    family: 6
    failover: false
    reverse_dns: ""
  - kind: ip
    name: web4
    family: 4
    failover: false
    reverse_dns: ""
  - kind: firewall
    name: wall
    rules:
      rules-v4-in:
        - order: 1
          action: accept
          protocol: tcp
          dst_port: "22"
          src_cidr: 192.0.2.1/32
  - kind: server
    name: web 1
    power: true
    cores: 2
    memory: 4
    hardware_profile: q35
    auto_recovery: true
    storages:
      - {name: data, bootdevice: true}
    networks:
      - name: lan
        ordering: 1
        bootdevice: false
        firewall_template_uuid: wall
    public_ips:
      - {name: web4}
  - kind: loadbalancer
    name: lb
    listen_ipv4_uuid: lb4
    listen_ipv6_uuid: lb6
    algorithm: leastconn
    redirect_http_to_https: false
    forwarding_rules:
      - {mode: http, listen_port: 80, target_port: 80}
    backend_servers:
      - {host: 192.0.2.7, weight: 100}
# The owner comes last, so that a file that is cut off does not load.
owner: "shop"
