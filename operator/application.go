package operator

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Group is the API group of [Application].
const Group = "trueup.example.com"

// AddToScheme registers [Application] and [ApplicationList].
func AddToScheme(scheme *runtime.Scheme) error {
	version := schema.GroupVersion{Group: Group, Version: "v1alpha1"}
	scheme.AddKnownTypes(version, &Application{}, &ApplicationList{})
	metav1.AddToGroupVersion(scheme, version)
	return nil
}

// Application is what one application needs on one device. config/crd.yaml
// describes it to the API server.
type Application struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   ApplicationSpec   `json:"spec"`
	Status ApplicationStatus `json:"status,omitzero"`
}

// ApplicationSpec is what should exist, and where. It has either Objects or Manifest.
type ApplicationSpec struct {
	// Device names a Secret in the same namespace.
	Device string `json:"device"`
	// Objects are written as in a manifest of Version, which is 1 by default.
	Objects []runtime.RawExtension `json:"objects,omitempty"`
	Version int                    `json:"version,omitempty"`
	// Manifest is the text of a manifest that names no owner.
	Manifest string `json:"manifest,omitempty"`
	// Vars maps the variables of version 2 to their values.
	Vars *runtime.RawExtension `json:"vars,omitempty"`
	// Allow lists permissions, such as "downtime".
	Allow []string `json:"allow,omitempty"`
	// MaxDeletes and MaxRemovals block a plan that takes more objects, or more entries
	// of lists, away. They do not hold once the application is deleted.
	MaxDeletes  *int `json:"maxDeletes,omitempty"`
	MaxRemovals *int `json:"maxRemovals,omitempty"`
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

// DeepCopy returns a copy that shares nothing with a.
func (a *Application) DeepCopy() *Application {
	c := *a
	a.DeepCopyInto(&c.ObjectMeta)
	c.Spec.Objects = slices.Clone(a.Spec.Objects)
	for i := range a.Spec.Objects {
		a.Spec.Objects[i].DeepCopyInto(&c.Spec.Objects[i])
	}
	c.Spec.Vars = a.Spec.Vars.DeepCopy()
	c.Spec.Allow = slices.Clone(a.Spec.Allow)
	for _, limit := range []**int{&c.Spec.MaxDeletes, &c.Spec.MaxRemovals} {
		if *limit != nil {
			*limit = new(**limit)
		}
	}
	c.Status.Notes = slices.Clone(a.Status.Notes)
	c.Status.Conditions = slices.Clone(a.Status.Conditions)
	return &c
}

// DeepCopyObject implements [runtime.Object].
func (a *Application) DeepCopyObject() runtime.Object { return a.DeepCopy() }

// DeepCopyObject implements [runtime.Object].
func (l *ApplicationList) DeepCopyObject() runtime.Object {
	c := *l
	l.DeepCopyInto(&c.ListMeta)
	c.Items = make([]Application, len(l.Items))
	for i := range l.Items {
		c.Items[i] = *l.Items[i].DeepCopy()
	}
	return &c
}

func (a *Application) isDeleted() bool { return !a.DeletionTimestamp.IsZero() }
