apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: applications.trueup.example.com
spec:
  group: trueup.example.com
  scope: Namespaced
  names: {kind: Application, listKind: ApplicationList, plural: applications, singular: application}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: Device, type: string, jsonPath: .spec.device}
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [device, objects]
              properties:
                device:
                  description: A Secret in the same namespace, with vendor, url, username, password and optionally ca.crt.
                  type: string
                  minLength: 1
                  maxLength: 253
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: the device cannot change, or the old one would keep the objects
                objects:
                  description: What should exist, written as in a trueup manifest.
                  type: array
                  minItems: 1
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
                allow:
                  description: Permissions for every run.
                  type: array
                  items: {type: string, enum: [downtime, data-loss, take-over, change-shared]}
            status:
              type: object
              properties:
                owner: {type: string}
                notes: {type: array, items: {type: string}}
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status, reason, lastTransitionTime]
                    properties:
                      type: {type: string}
                      status: {type: string, enum: ["True", "False", Unknown]}
                      reason: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer, format: int64}
                      lastTransitionTime: {type: string, format: date-time}
