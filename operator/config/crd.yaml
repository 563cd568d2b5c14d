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
        - {name: Health, type: string, jsonPath: '.status.conditions[?(@.type=="Healthy")].reason'}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [device]
              x-kubernetes-validations:
                - rule: has(self.objects) != has(self.manifest)
                  message: give either objects or manifest
                - rule: "!has(self.version) || !has(self.manifest)"
                  message: a manifest names its own version
              properties:
                device:
                  description: A Secret in the same namespace, with the key vendor and that vendor's settings.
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
                version:
                  description: The version of the manifest that objects are read as. The default is 1.
                  type: integer
                  enum: [1, 2]
                manifest:
                  description: The text of a trueup manifest that names no owner, in place of objects.
                  type: string
                  minLength: 1
                vars:
                  description: The values of the variables of version 2.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                maxDeletes:
                  description: A plan that deletes more objects is blocked, unless the application is deleted.
                  type: integer
                  minimum: 0
                maxRemovals:
                  description: A plan that removes more entries from lists is blocked, unless the application is deleted.
                  type: integer
                  minimum: 0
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
