package resource

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// certificateList is the certificates of something that may end TLS.
type certificateList struct{ *list }

// mayEndTLS goes by an object's service type. One that is newer than this package
// gets the benefit of the doubt.
func (r *Resource) mayEndTLS(object reflect.Value) bool {
	serviceType := r.field("servicetype")
	if serviceType == nil {
		return true
	}
	t := codec.OrZero(serviceType.Of(object)).String()
	secure := slices.ContainsFunc([]string{"SSL", "TLS", "DOT", "HTTP_QUIC"}, func(sign string) bool { return strings.Contains(t, sign) })
	return secure && t != "SSL_BRIDGE" || !slices.Contains(serviceType.Values, t)
}

// MayEndTLS reports whether an object of a kind, as NITRO spells it, has SSL settings.
func (s *Set) MayEndTLS(kind string, raw api.Row) bool {
	r := s.resourceOf(kind)
	v, _ := r.fields.decode(r.goType, api.Row{"servicetype": raw.Text("servicetype")}) // text always fits
	return r.mayEndTLS(v)
}

func (c certificateList) read(ctx context.Context, r Reader, name string, object reflect.Value) error {
	if !c.owner.mayEndTLS(object) {
		return nil
	}
	rows, err := c.rows(ctx, r, name)
	if err != nil && (r.whole || api.RefusalCode(err) != api.CodeNotTLS) {
		return err
	}
	for _, row := range rows {
		if row.Text("ca") != "true" { // a CA's settings can be returned, but not sent
			row = api.Row{"certkeyname": row["certkeyname"], "snicert": row["snicert"]}
		}
		if err := c.add(object, row); err != nil {
			return err
		}
	}
	return nil
}

func (c certificateList) isPlain(element reflect.Value) bool {
	return len(c.fields.identity(element)) == 1
}

func (c certificateList) write(b *api.Batch, name string, current, desired reflect.Value) {
	changes := c.changes(current, desired)
	for _, pair := range changes.Rebound {
		// The check that is asked for ousts the one that was there.
		if ocsp, crl := codec.Fields(c.fields).Named("ocspcheck"), codec.Fields(c.fields).Named("crlcheck"); ocsp == nil || crl == nil {
			break
		} else if !ocsp.Same(ocsp.Of(pair.Old), ocsp.Of(pair.New)) {
			crl.Of(pair.New).SetZero()
		} else if !crl.Same(crl.Of(pair.Old), crl.Of(pair.New)) {
			ocsp.Of(pair.New).SetZero()
		}
	}
	coming, going := slices.IndexFunc(changes.Added, c.isPlain), slices.IndexFunc(changes.Removed, c.isPlain)
	if coming >= 0 && going < 0 && slices.ContainsFunc(c.elements(current), c.isPlain) {
		// The appliance would swap them, and the one that is bound may be another owner's.
		b.Procedure(api.StageUpload, c.subject(changes.Added[coming]), func(context.Context) error {
			return fmt.Errorf("%w: another certificate is the plain one", reconcile.ErrExists)
		})
	}
	if coming >= 0 && going >= 0 {
		in, out := changes.Added[coming], changes.Removed[going]
		changes.Added, changes.Removed = slices.Delete(changes.Added, coming, coming+1), slices.Delete(changes.Removed, going, going+1)
		b.Procedure(api.StageExchange, c.subject(in), func(ctx context.Context) error {
			return c.API.Displace(ctx, c.unbind(name, out), c.bind(name, in), c.bind(name, out))
		})
	}
	c.schedule(b, name, changes)
}

func (c certificateList) validate(object reflect.Value, f *Faults) {
	c.list.validate(object, f)
	plain, path, elements := 0, c.field.Path, c.elements(object)
	for _, element := range elements {
		row := c.fields.creation(element)
		name, ca, ocsp, crl := row.Text("certkeyname"), row["ca"] == true, row["ocspcheck"] != nil, row["crlcheck"] != nil
		f.When(ca && row["snicert"] == true, path+".snicert", "cannot be given with ca, as it is for %q", name)
		f.When(!ca && (ocsp || crl || row["skipcaname"] == true), path+".ca", "is required for the settings of %q", name)
		f.When(ocsp && crl, path+".crlcheck", "cannot be given with ocspcheck, as it is for %q", name)
		if c.isPlain(element) {
			plain++
		}
	}
	f.When(plain > 1, path, "only one can be plain; give the others snicert or ca")
	if len(elements) > 0 && !c.owner.mayEndTLS(object) {
		f.When(true, path, "do not apply to service type %s", codec.OrZero(c.owner.field("servicetype").Of(object)))
	}
}
