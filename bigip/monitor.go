package bigip

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/reconcile"
)

// Monitor is a health check. What is left out comes from DefaultsFrom.
type Monitor struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	Type MonitorType `json:"type,omitempty" trueup:"immutable,required" f5:"custom"`
	// DefaultsFrom is a monitor of the same type; the built-in one by default.
	DefaultsFrom string `json:"defaultsFrom,omitempty" trueup:"immutable,ref=monitor" f5:"to=monitor"`

	Description *string `json:"description,omitempty"`
	// Destination is what is checked, as in "*:8080"; * is the member's own address or
	// port. A change between * and a fixed value replaces the monitor.
	Destination string        `json:"destination,omitempty" trueup:"conditional"`
	Interval    time.Duration `json:"interval,omitempty"`
	Timeout     time.Duration `json:"timeout,omitempty"`
	// UpInterval replaces Interval while the target is up, unless it is 0.
	UpInterval *time.Duration `json:"upInterval,omitempty"`
	// TimeUntilUp is how long checks must pass before the target counts as up.
	TimeUntilUp  *time.Duration `json:"timeUntilUp,omitempty"`
	ManualResume *bool          `json:"manualResume,omitempty"`
	Transparent  *bool          `json:"transparent,omitempty"`
	Adaptive     *bool          `json:"adaptive,omitempty"`

	// Send is the request. A line break may be real, or written \r\n as on the device.
	Send *string `json:"send,omitempty" f5:"only=http|https|tcp"`
	// Recv is a regular expression that a healthy reply matches.
	Recv *string `json:"recv,omitempty" f5:"only=http|https|tcp"`
	// RecvDisable matches a reply that disables the target.
	RecvDisable *string `json:"recvDisable,omitempty" f5:"only=http|https|tcp"`
	// Reverse takes a match of Recv to mean down.
	Reverse  *bool   `json:"reverse,omitempty" f5:"only=http|https|tcp"`
	IPDSCP   *int    `json:"ipDscp,omitempty" f5:"only=http|https|tcp"`
	Username *string `json:"username,omitempty" f5:"only=http|https"`
	Password string  `json:"password,omitempty" trueup:"writeonly,secret" f5:"with=username,only=http|https"`

	// SSLProfile is a server-ssl profile.
	SSLProfile *string `json:"sslProfile,omitempty" f5:"to=profile,only=https"`
	// Cert and Key are the client certificate and its key file.
	Cert *string `json:"cert,omitempty" trueup:"optional,ref=certificate" f5:"to=file,only=https"`
	Key  *string `json:"key,omitempty" f5:"to=file,only=https"`
	// CipherList and Compatibility are for TMOS 13 and earlier.
	CipherList    *string `json:"cipherlist,omitempty" f5:"only=https"`
	Compatibility *bool   `json:"compatibility,omitempty" f5:"only=https"`
}

// ObjectID gives the kind and the full path.
func (m Monitor) ObjectID() reconcile.ID {
	return objectID(kindMonitor, m.Partition, m.SubPath, m.Name)
}

// MonitorType is the protocol that a monitor speaks.
type MonitorType string

// The values of [MonitorType].
const (
	MonitorHTTP        MonitorType = "http"
	MonitorHTTPS       MonitorType = "https"
	MonitorTCP         MonitorType = "tcp"
	MonitorGatewayICMP MonitorType = "gateway-icmp"
)

// Values lists the known values.
func (MonitorType) Values() []string {
	return words(MonitorHTTP, MonitorHTTPS, MonitorTCP, MonitorGatewayICMP)
}

const monitors = "ltm/monitor"

// monitorTypes presents the device's collection for each type as one kind, since
// they share their names and a reference does not say which it means.
type monitorTypes struct {
	*device
	collections []string
	resources   map[string]*resource[Monitor]
}

func (d *device) monitorKind() reconcile.Kind {
	types := monitorTypes{device: d, resources: map[string]*resource[Monitor]{}}
	for _, name := range MonitorHTTP.Values() {
		r := newResource[Monitor](d, monitors+"/"+name, monitorNames)
		r.read = func(_ context.Context, _ reader, _ props, found *reconcile.Found[Monitor]) error {
			found.Object.Type = MonitorType(name)
			// F5's own tools send settings of other types, and may get them back.
			r.codec.walk(reflect.ValueOf(&found.Object).Elem(), func(f *wireField, value reflect.Value) {
				if !found.Object.Type.has(f) {
					value.SetZero()
				}
			})
			return nil
		}
		types.collections, types.resources[r.collection] = append(types.collections, r.collection), r
	}
	of := func(m Monitor) *resource[Monitor] { return types.resources[monitors+"/"+string(m.Type)] }
	common := of(Monitor{Type: MonitorHTTP})
	return common.kind(reconcile.KindSpec[Monitor]{
		List: types.list,
		Get:  types.get,
		Create: func(ctx context.Context, request reconcile.CreateRequest[Monitor]) error {
			return of(request.Object).create(ctx, request)
		},
		Update: func(ctx context.Context, request reconcile.UpdateRequest[Monitor]) error {
			return of(request.Current).update(ctx, request)
		},
		Delete: func(ctx context.Context, request reconcile.DeleteRequest[Monitor]) error {
			return of(request.Current).delete(ctx, request)
		},
		Canonical: Monitor.canonical,
		Validate:  func(m Monitor) error { return m.validate(common.codec) },
		Align:     alignMonitor,
		Effect:    destinationEffect,
		Uses:      func(m Monitor) []reconcile.ID { return certificatesOfKey(valueOr(m.Key)) },
		StandIn: func(request reconcile.StandInRequest[Monitor]) Monitor {
			request.Object.Name = request.Name
			return request.Object
		},
	})
}

func (t monitorTypes) list(ctx context.Context, request reconcile.ListRequest) (all []reconcile.Found[Monitor], err error) {
	for _, collection := range t.collections {
		found, err := t.resources[collection].list(ctx, request)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

func (t monitorTypes) get(ctx context.Context, request reconcile.GetRequest[Monitor]) (reconcile.Found[Monitor], error) {
	from := t.reader(request.Reading)
	collection, raw, err := from.find(ctx, t.collections, request.Key, "")
	if err != nil {
		return reconcile.Found[Monitor]{}, err
	}
	return t.resources[collection].decode(ctx, from, raw)
}

func (m Monitor) canonical() Monitor {
	for _, text := range []*string{m.Send, m.Recv, m.RecvDisable} {
		if text != nil {
			*text = escapeMonitorText(*text)
		}
	}
	if at, ok := parseEndpoint(m.Destination); ok {
		at.host = uniqueAddress(at.host)
		if m.Destination = at.String(); at.port == 0 {
			m.Destination = at.host + at.separator() + "*"
		}
	}
	return m
}

func (m Monitor) validate(fields codec) error {
	errs := []error{checkKnown("type", m.Type)}
	at, ok := parseEndpoint(withColon(m.Destination))
	if _, isAddress := parseAddress(at.host); m.Destination != "" && (!ok || !isAddress && at.host != "*") {
		errs = append(errs, reconcile.Invalid("destination", "%q is not an address and a port, such as *:8080", m.Destination))
	}
	fields.walk(reflect.ValueOf(m), func(f *wireField, value reflect.Value) {
		if m.Type != "" && !value.IsZero() && !m.Type.has(f) {
			errs = append(errs, reconcile.Invalid(f.path, "does not apply to a monitor of type %s", m.Type))
		}
	})
	return errors.Join(errs...)
}

func (t MonitorType) has(f *wireField) bool {
	return !f.option.has("only") || slices.Contains(strings.Split(f.option["only"], "|"), string(t))
}

// withColon respells the wildcard of IPv6, as in *.80, which checks the same address.
func withColon(destination string) string { return strings.Replace(destination, "*.", "*:", 1) }

func alignMonitor(p reconcile.Pair[Monitor]) Monitor {
	if withColon(p.Old.Destination) == withColon(p.New.Destination) {
		p.New.Destination = p.Old.Destination
	}
	alignText(p.Old.Send, p.New.Send, escapeQuestionMarks)
	alignText(p.Old.Recv, p.New.Recv, escapeQuestionMarks)
	alignText(p.Old.RecvDisable, p.New.RecvDisable, escapeQuestionMarks)
	return p.New
}

func destinationEffect(change reconcile.FieldChange[Monitor]) reconcile.Effect {
	from, to := change.Old.Destination, change.New.Destination
	if strings.HasPrefix(from, "*") != strings.HasPrefix(to, "*") || strings.HasSuffix(from, "*") != strings.HasSuffix(to, "*") {
		return reconcile.Effect{Replace: true, Reason: "a monitor in use cannot change between * and a fixed value"}
	}
	return reconcile.Effect{}
}
