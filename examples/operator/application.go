package main

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
)

var groupVersion = schema.GroupVersion{Group: "trueup.example.com", Version: "v1alpha1"}

// Application is what one application needs on one device. config/crd.yaml
// describes it to the API server.
type Application struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   ApplicationSpec   `json:"spec"`
	Status ApplicationStatus `json:"status,omitzero"`
}

// ApplicationSpec is what should exist, and where.
type ApplicationSpec struct {
	// Device names a Secret in the same namespace.
	Device string `json:"device"`
	// Objects are written as in a manifest.
	Objects []runtime.RawExtension `json:"objects"`
	// Allow lists permissions, such as "downtime".
	Allow []string `json:"allow,omitempty"`
}

// ApplicationStatus is the outcome of the last run.
type ApplicationStatus struct {
	// Owner is the name in the marks on the device.
	Owner      string             `json:"owner,omitempty"`
	Notes      []string           `json:"notes,omitempty"`
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// ApplicationList is a list of applications.
type ApplicationList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []Application `json:"items"`
}

func (a *Application) deepCopy() *Application {
	c := *a
	a.DeepCopyInto(&c.ObjectMeta)
	c.Spec.Objects = slices.Clone(a.Spec.Objects)
	for i := range a.Spec.Objects {
		a.Spec.Objects[i].DeepCopyInto(&c.Spec.Objects[i])
	}
	c.Spec.Allow = slices.Clone(a.Spec.Allow)
	c.Status.Notes = slices.Clone(a.Status.Notes)
	c.Status.Conditions = slices.Clone(a.Status.Conditions)
	return &c
}

// DeepCopyObject implements [runtime.Object].
func (a *Application) DeepCopyObject() runtime.Object { return a.deepCopy() }

// DeepCopyObject implements [runtime.Object].
func (l *ApplicationList) DeepCopyObject() runtime.Object {
	c := *l
	l.DeepCopyInto(&c.ListMeta)
	c.Items = make([]Application, len(l.Items))
	for i := range l.Items {
		c.Items[i] = *l.Items[i].deepCopy()
	}
	return &c
}

func newScheme() (*runtime.Scheme, error) {
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(groupVersion, &Application{}, &ApplicationList{})
	metav1.AddToGroupVersion(scheme, groupVersion)
	return scheme, clientgoscheme.AddToScheme(scheme)
}
