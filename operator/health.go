package operator

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile"
)

// The reasons of [ConditionHealthy].
const (
	ReasonUp = "Up"
	// ReasonDown is for something that is enabled and down.
	ReasonDown               = "Down"
	ReasonCertificateExpired = "CertificateExpired"
	// ReasonPending is for something whose first checks are under way.
	ReasonPending = "Pending"
	// ReasonNotMonitored is for objects of which the device reports no health.
	ReasonNotMonitored = "NotMonitored"
	// ReasonNotRead is for a run that did not get to read the health.
	ReasonNotRead = "NotRead"
)

// health sums up the status of what an application has on its device. Of a pool that it
// only contributes to, that is its own members.
type health struct {
	err error
	// enabled describes the enabled objects and members, by their health.
	enabled map[reconcile.Health][]string
	members map[reconcile.Health]int
	expired []string
	// firstExpiry is zero if there is no certificate.
	firstExpiry time.Time
}

func readHealth(ctx context.Context, r reconcile.Reconciler) *health {
	objects, err := r.Status(ctx, reconcile.StatusOptions{})
	if err != nil {
		return &health{err: err}
	}
	return healthOf(objects, r.Owner, time.Now())
}

func healthOf(objects []reconcile.Status, owner string, now time.Time) *health {
	h := &health{enabled: map[reconcile.Health][]string{}, members: map[reconcile.Health]int{}}
	for _, object := range objects {
		name := reconcile.ID{Kind: object.Kind, Key: object.Key}.String()
		whole := slices.Contains(object.Owners, owner)
		if whole {
			h.add(name, object.Condition)
			h.addCertificate(name, object.Certificate, now)
		}
		for _, member := range object.Members {
			ours := slices.Contains(member.Owners, owner) || whole && len(member.Owners) == 0
			if ours && object.Enabled && member.Enabled {
				h.add(name+", member "+member.Member, member.Condition)
				h.members[member.Health]++
			}
		}
	}
	return h
}

func (h *health) add(name string, c reconcile.Condition) {
	if c.Reason != "" {
		name += ": " + c.Reason
	}
	if c.Enabled {
		h.enabled[c.Health] = append(h.enabled[c.Health], printable.Text(name))
	}
}

func (h *health) addCertificate(name string, certificate *reconcile.Certificate, now time.Time) {
	if certificate == nil || certificate.NotAfter.IsZero() {
		return
	}
	if certificate.NotAfter.Before(now) {
		h.expired = append(h.expired, fmt.Sprintf("%s expired on %s", name, certificate.NotAfter.Format(time.DateOnly)))
	}
	if h.firstExpiry.IsZero() || certificate.NotAfter.Before(h.firstExpiry) {
		h.firstExpiry = certificate.NotAfter
	}
}

// settled is false where it is worth looking again before the next resync.
func (h *health) settled() bool {
	return !reconcile.Retryable(h.err) && len(h.enabled[reconcile.HealthDown])+len(h.enabled[reconcile.HealthPending]) == 0
}

func (h *health) condition() (status metav1.ConditionStatus, reason, message string) {
	switch {
	case h == nil:
		return metav1.ConditionUnknown, ReasonNotRead, ""
	case h.err != nil:
		return metav1.ConditionUnknown, ReasonNotRead, h.err.Error()
	case len(h.enabled[reconcile.HealthDown]) > 0:
		return metav1.ConditionFalse, ReasonDown, strings.Join(slices.Concat(h.enabled[reconcile.HealthDown], h.expired), "\n")
	case len(h.expired) > 0:
		return metav1.ConditionFalse, ReasonCertificateExpired, strings.Join(h.expired, "\n")
	case len(h.enabled[reconcile.HealthPending]) > 0:
		return metav1.ConditionUnknown, ReasonPending, strings.Join(h.enabled[reconcile.HealthPending], "\n")
	case len(h.enabled[reconcile.HealthUp]) > 0:
		return metav1.ConditionTrue, ReasonUp, ""
	}
	return metav1.ConditionUnknown, ReasonNotMonitored, ""
}
