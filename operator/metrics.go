package operator

import (
	"cmp"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/trueup/trueup/reconcile"
)

// metrics name a device by its Secret, and never by its address.
type metrics struct {
	runs, changes                   *prometheus.CounterVec
	durations                       *prometheus.HistogramVec
	ready, healthy, members, expiry *prometheus.GaugeVec
}

func newMetrics() *metrics {
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	perApplication := func(name, help string, labels ...string) *prometheus.GaugeVec {
		return prometheus.NewGaugeVec(prometheus.GaugeOpts{Name: name, Help: help}, append([]string{"namespace", "application", "device"}, labels...))
	}
	return &metrics{
		runs:    counter("trueup_runs_total", "Runs, by the reason of the condition Ready.", "vendor", "reason"),
		changes: counter("trueup_changes_total", "Changes made on devices.", "vendor", "action"),
		durations: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "trueup_run_duration_seconds", Help: "How long runs took, once it was their turn.", Buckets: prometheus.ExponentialBuckets(0.05, 3, 10),
		}, []string{"vendor"}),
		ready:   perApplication("trueup_application_ready", "1 if the last run left the device as listed, and otherwise 0."),
		healthy: perApplication("trueup_application_healthy", "1 or 0 as the condition Healthy is true or false; absent while it is unknown."),
		members: perApplication("trueup_application_members", "Enabled members of the application's pools.", "health"),
		expiry:  perApplication("trueup_certificate_expiry_timestamp_seconds", "When the first of the application's certificates expires."),
	}
}

func (m *metrics) register(t *turns) (err error) {
	waiting := prometheus.NewGaugeFunc(
		prometheus.GaugeOpts{Name: "trueup_applications_waiting", Help: "Applications that wait for their turn on a device."},
		func() float64 { return float64(t.waiting()) })
	for _, collector := range []prometheus.Collector{m.runs, m.changes, m.durations, m.ready, m.healthy, m.members, m.expiry, waiting} {
		err = errors.Join(err, ctrlmetrics.Registry.Register(collector))
	}
	return err
}

func (m *metrics) countRun(o outcome, took time.Duration) {
	vendor := cmp.Or(o.vendor, "unknown")
	m.runs.WithLabelValues(vendor, o.reason()).Inc()
	m.durations.WithLabelValues(vendor).Observe(took.Seconds())
}

func (m *metrics) countChange(vendor string, change reconcile.Change) {
	m.changes.WithLabelValues(vendor, string(change.Action)).Inc()
}

// describe sets an application's gauges. h may be nil.
func (m *metrics) describe(app *Application, h *health) {
	set := func(gauge *prometheus.GaugeVec, known bool, value float64, more ...string) {
		if labels := append([]string{app.Namespace, app.Name, app.Spec.Device}, more...); known {
			gauge.WithLabelValues(labels...).Set(value)
		} else {
			gauge.DeleteLabelValues(labels...)
		}
	}
	for name, gauge := range map[string]*prometheus.GaugeVec{ConditionReady: m.ready, ConditionHealthy: m.healthy} {
		if meta.IsStatusConditionTrue(app.Status.Conditions, name) {
			set(gauge, true, 1)
		} else {
			set(gauge, meta.IsStatusConditionPresentAndEqual(app.Status.Conditions, name, metav1.ConditionFalse), 0)
		}
	}
	h = cmp.Or(h, new(health))
	set(m.expiry, !h.firstExpiry.IsZero(), float64(h.firstExpiry.Unix()))
	for _, state := range []reconcile.Health{reconcile.HealthUp, reconcile.HealthDown, reconcile.HealthPending, reconcile.HealthUnknown} {
		set(m.members, len(h.members) > 0, float64(h.members[state]), cmp.Or(string(state), "unknown"))
	}
}

func (m *metrics) forget(app ctrl.Request) {
	for _, gauge := range []*prometheus.GaugeVec{m.ready, m.healthy, m.members, m.expiry} {
		gauge.DeletePartialMatch(prometheus.Labels{"namespace": app.Namespace, "application": app.Name})
	}
}
