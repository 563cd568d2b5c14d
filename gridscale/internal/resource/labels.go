package resource

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// isKubernetesLabel finds the label on what gridscale's managed Kubernetes runs.
func isKubernetesLabel(label string) bool { return strings.HasPrefix(label, "#gsk#") }

// readLabels gives an object's labels without its mark, and the mark.
func readLabels(object codec.Object) (labels map[string]bool, mark reconcile.Mark, err error) {
	type labelled struct {
		All []string `json:"all" wire:"read=labels"`
	}
	stored, err := Decode(labelled{}, object)
	others, mark := reconcile.SplitMarkLabels(stored.All)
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

// relabel lays a change over the labels as they are now. A PATCH replaces the
// whole set, and others may have added to it since the plan.
func (r Resource[T]) relabel(ctx context.Context, request reconcile.UpdateRequest[T]) ([]string, error) {
	object, err := r.Get(ctx, r.path(request.Current), r.kind())
	if err != nil {
		return nil, err
	}
	now, mark, err := readLabels(object)
	if request.MarkChanged {
		mark = request.Mark
	}
	before, after := labelsOf(request.Current), labelsOf(request.Desired)
	labels := map[string]bool{}
	maps.Copy(labels, now)
	for _, named := range []map[string]bool{before, after} {
		for label := range named {
			if before[label] != after[label] {
				labels[label] = after[label]
			}
		}
	}
	return wireLabels(labels, mark), err
}

func labelsOf(object any) map[string]bool { return get[map[string]bool](object, fieldLabels) }
