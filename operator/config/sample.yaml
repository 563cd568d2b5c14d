apiVersion: v1
kind: Secret
metadata: {name: adc-1, namespace: default}
stringData: # the settings of: trueup simulate netscaler --listen 127.0.0.1:8080
  vendor: netscaler
  url: http://127.0.0.1:8080
  username: nsroot
  password: simulated-password
---
apiVersion: trueup.example.com/v1alpha1
kind: Application
metadata: {name: shop, namespace: default}
spec:
  device: adc-1
  objects:
    - {kind: server, name: web1, ipaddress: 192.0.2.1}
    - {kind: servicegroup, name: shop, servicetype: HTTP, members: [{server: web1, port: 80}]}
