package resource

import (
	"cmp"
	"net"
	"reflect"

	"github.com/trueup/trueup/reconcile"
)

// SendingTo is the part in traffic of what has one backend, or none if name is empty.
func SendingTo(kind, name string) reconcile.Serving {
	if name == "" {
		return reconcile.Serving{}
	}
	return reconcile.Serving{Backends: []reconcile.Backend{{ID: reconcile.ID{Kind: kind, Key: name}}}}
}

// listening is the part in traffic of a virtual server that answers by itself, as a gateway does.
func (r *Resource) listening(object reconcile.Object) reconcile.Serving {
	s, v := reconcile.Serving{Endpoint: true}, reflect.ValueOf(object)
	if row := r.fields.creation(v); cmp.Or(row.Text("ipv46"), "0.0.0.0") != "0.0.0.0" {
		s.Address = net.JoinHostPort(row.Text("ipv46"), row.Text("port"))
	}
	for _, p := range r.parts {
		if certificates, ok := p.(certificateList); ok {
			for _, element := range certificates.elements(v) {
				if row := certificates.fields.identity(element); row["ca"] != true {
					s.TLS = append(s.TLS, reconcile.ID{Kind: certificates.child, Key: row.Text("certkeyname")})
				}
			}
		}
	}
	return s
}
