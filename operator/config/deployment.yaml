apiVersion: apps/v1
kind: Deployment
metadata: {name: operator, namespace: trueup-system}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: trueup-operator}
  template:
    metadata:
      labels: {app.kubernetes.io/name: trueup-operator}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8080"}
    spec:
      serviceAccountName: operator
      terminationGracePeriodSeconds: 330 # runs get five minutes to bring back what they have taken down
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: trueup-operator}
      containers:
        - name: operator
          image: trueup-operator # replace with the name that you have pushed it under
          args: ["-cluster=$(CLUSTER)", "-metrics=:8080", "-probes=:8081"]
          env:
            - name: CLUSTER
              valueFrom:
                configMapKeyRef: {name: operator, key: cluster}
          ports:
            - {name: metrics, containerPort: 8080}
            - {name: probes, containerPort: 8081}
          livenessProbe:
            httpGet: {path: /healthz, port: probes}
          readinessProbe:
            httpGet: {path: /readyz, port: probes}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
