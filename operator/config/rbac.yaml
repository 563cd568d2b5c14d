apiVersion: v1
kind: Namespace
metadata: {name: trueup-system}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: operator, namespace: trueup-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: trueup-operator}
rules:
  - {apiGroups: [trueup.example.com], resources: [applications], verbs: [get, list, watch, patch]}
  - {apiGroups: [trueup.example.com], resources: [applications/status], verbs: [patch]}
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: trueup-operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: trueup-operator}
subjects: [{kind: ServiceAccount, name: operator, namespace: trueup-system}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: leader-election, namespace: trueup-system}
rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, update]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: leader-election, namespace: trueup-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: leader-election}
subjects: [{kind: ServiceAccount, name: operator, namespace: trueup-system}]
