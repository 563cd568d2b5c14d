// Package operator keeps devices as the Application resources of a Kubernetes cluster
// describe them. docs/operator.md is its manual.
//
// [Main] is a whole command for the vendors that it is given, and [Setup] adds the
// controller to a manager of your own. The directory config has the CRD, the RBAC and
// a Deployment.
package operator
