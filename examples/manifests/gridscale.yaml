version: 2
vendor: gridscale      # the simulator starts with this template
owner: shop
objects:
  - {kind: sshkey, name: deploy, sshkey: {file: deploy.pub}}
  - {kind: storage, name: data, capacity: 20, template: {name: "Ubuntu 20.04 LTS (Focal Fossa)", sshkeys: [deploy]}}
