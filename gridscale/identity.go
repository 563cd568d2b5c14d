package gridscale

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/trueup/trueup/reconcile"
)

// Info is what gridscale reports of every object.
type Info struct {
	_ [0]func()
	// Status is "active" unless work is under way. A stopped server is active.
	Status     string    `json:"status,omitempty" trueup:"readonly"`
	CreateTime time.Time `json:"create_time,omitzero" trueup:"readonly"`
	// ChangeTime does not move with every change.
	ChangeTime time.Time `json:"change_time,omitzero" trueup:"readonly"`
}

// Site says which [Location] an object is in.
type Site struct {
	_            [0]func()
	LocationUUID string `json:"location_uuid,omitempty" trueup:"readonly"`
	LocationName string `json:"location_name,omitempty" trueup:"readonly"`
}

func objectID(kind, key, name string) reconcile.ID {
	return reconcile.ID{Kind: kind, Key: cmp.Or(key, name)}
}

// identity points at the fields that every kind has. Each kind declares them
// itself, since a struct literal cannot set the fields of an embedded struct.
type identity struct {
	name, uuid *string
	labels     *map[string]bool
}

func identityOf[T reconcile.Object](object *T) identity {
	v := reflect.ValueOf(object).Elem()
	return identity{fieldOf[string](v, "Name"), fieldOf[string](v, "UUID"), fieldOf[map[string]bool](v, "Labels")}
}

func nameOf(object reconcile.Object) string {
	return reflect.ValueOf(object).FieldByName("Name").String()
}

func fieldOf[F any](v reflect.Value, name string) *F {
	pointer, _ := reflect.TypeAssert[*F](v.FieldByName(name).Addr())
	return pointer
}

const (
	nameLimit = 64
	// kubernetesLabel starts the label on what gridscale's managed Kubernetes runs.
	kubernetesLabel = "#gsk#"
)

func (i identity) check(found *faults) {
	found.when(utf8.RuneCountInString(*i.name) > nameLimit, "name", "is longer than %d characters", nameLimit)
	found.when(!utf8.ValidString(*i.name), "name", "is not UTF-8")
	for _, label := range slices.Sorted(maps.Keys(*i.labels)) {
		_, mark := reconcile.SplitMarkLabels([]string{label})
		found.when(label == "" || !utf8.ValidString(label), "labels", "%q is empty or not UTF-8", label)
		found.when(mark != "", "labels", "%q has the form of an ownership mark", label)
		found.when(isKubernetesLabel(label), "labels", "%q is reserved for gridscale's managed Kubernetes", label)
	}
}

func isKubernetesLabel(label string) bool { return strings.HasPrefix(label, kubernetesLabel) }

// readLabels gives an object's labels without its mark, and the mark.
func readLabels(object document) (labels map[string]bool, mark reconcile.Mark, err error) {
	stored, err := decode[struct {
		Labels []string `json:"labels"`
	}](object)
	others, mark := reconcile.SplitMarkLabels(stored.Labels)
	if len(others) > 0 {
		labels = make(map[string]bool, len(others))
	}
	for _, label := range others {
		labels[label] = true
	}
	return labels, mark, err
}

// wireLabels is never nil, which the API refuses.
func wireLabels(labels map[string]bool, mark reconcile.Mark) []string {
	list := append([]string{}, reconcile.MarkLabels(mark)...)
	for label, present := range labels {
		if present {
			list = append(list, label)
		}
	}
	slices.Sort(list)
	return list
}
