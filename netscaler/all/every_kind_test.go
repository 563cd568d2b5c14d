package all_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/all"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
)

// sampler makes objects from the kinds' descriptions, with the objects that they refer to.
type sampler struct {
	kinds map[string]reconcile.Kind
	// needed holds those, by kind.
	needed map[string]reconcile.Object
}

// given holds, by kind.path, the values that a kind's rules ask for beyond its tags. A
// field that is mapped to nil excludes another, and is left out.
var given = map[string]any{
	"server.ipaddress": "192.0.2.10", "lbmonitor.type": "PING", "service.port": 80, "service.monitors.passive": nil, "servicegroup.monitors.passive": nil,
	"csaction.targetvserverexpr": "HTTP.REQ.HOSTNAME",
	"rewriteaction.type":         "replace_all", "rewriteaction.stringbuilderexpr": `"a"`, "rewriteaction.search": `text("a")`, "rewritepolicy.undefaction": "DROP",
	"gslbservice.servername": "", "gslbservice.servicetype": "HTTP", "gslbservice.port": 80, "gslbservice.cnameentry": nil,
	"gslbvserver.backupvserver": nil, "gslbsite.parentsite": nil, "dnscnamerec.canonicalname": "other.example.com",
	"authenticationldapaction.servername": nil, "authenticationradiusaction.servername": nil,
	"authenticationvserver.ipv46": nil, "vpnvserver.ipv46": nil, "crvserver.ipv46": nil,
	"ntpserver.servername": nil, "nskeymanagerproxy.servername": nil, "nslicenseproxyserver.servername": nil, "nslicenseserver.servername": nil,
	"dnsnameserver.dnsvservername": nil, "ntpserver.name": "192.0.2.1", "nskeymanagerproxy.name": "192.0.2.1", "nslicenseproxyserver.name": "192.0.2.1",
	"nslicenseserver.name": "192.0.2.1", "dnsnameserver.name": "192.0.2.1", "systemfile.filelocation": "/var/tmp",
	"interface.name": "1/1", "nsrpcnode.name": "192.0.2.2", "appfwlearningsettings.name": "APPFW_BLOCK", "nd6ravariables.name": 1,
	"iproute.addressfamily": "ipv4", "iproute.interface": nil, "nsacl.kernelstate": nil, "nsacl6.kernelstate": nil, "nspbr.kernelstate": nil, "nspbr6.kernelstate": nil,
	"inatparam.name": 0, "ipv6.name": 0, "nat64param.name": 0, "systemparameter.localauth": nil,
	"responderaction.type": "noop", "policyexpression.value": "true", "cloudtunnelvserver.servicetype": "TCP", "gslbvserver.servicetype": "HTTP",
	"gslbservicegroup.servicetype": "HTTP", "service.ssl.sslprofile": "ns_default_ssl_profile_backend", "servicegroup.ssl.sslprofile": "ns_default_ssl_profile_backend",
}

// writtenByHand names the fields of package netscaler's kinds that its own tests change,
// and whose rules a made-up value would break.
var writtenByHand = func() map[string][]string {
	vserver := strings.Fields("ipv46 ippattern ipmask backupvserver timeout servicegroups services cspolicies lbvserver responderpolicies pushvserver")
	return map[string][]string{"lbvserver": vserver, "csvserver": vserver, "servicegroup": {"members", "autoscale"}}
}()

// object gives a kind's smallest object, or with whole one that has every field which changes in place.
func (s *sampler) object(kind, name string, whole bool) reconcile.Object {
	v := reflect.New(s.kinds[kind].Type()).Elem()
	s.fill(kind, name, s.kinds[kind].Fields(), v, whole, false)
	return v.Interface().(reconcile.Object)
}

func (s *sampler) fill(kind, name string, fields []reconcile.Field, v reflect.Value, whole, inList bool) {
	for i, f := range fields {
		value, isGiven := given[kind+"."+f.Path]
		_, isSent := word(f, "send")
		isKey := f.Class == reconcile.Key && (i == 0 || isSent || f.Type.Kind() == reflect.String && len(f.References) == 0)
		isSetting := f.Class == reconcile.Mutable || f.Class == reconcile.WriteOnly || inList && f.Class == reconcile.Immutable
		forCA := strings.HasPrefix(f.Path, "certificates.")
		wanted := isGiven || f.Required || isKey || whole && isSetting && !forCA
		if !wanted || slices.Contains(writtenByHand[kind], f.Path) || isGiven && value == nil || f.Dangling && !f.Required && f.Class != reconcile.Key {
			continue
		}
		target := v.FieldByIndex(f.Index)
		for target.Kind() == reflect.Pointer || target.Kind() == reflect.Slice {
			if target.Kind() == reflect.Pointer {
				target.Set(reflect.New(target.Type().Elem()))
				target = target.Elem()
			} else {
				target.Set(reflect.MakeSlice(target.Type(), 1, 1))
				target = target.Index(0)
			}
		}
		switch {
		case isGiven && value != "":
			target.Set(reflect.ValueOf(value).Convert(target.Type()))
		case target.Kind() == reflect.Struct:
			s.fill(kind, name, f.Fields, target, whole, f.Type.Kind() == reflect.Slice)
		default:
			s.choose(f, name, target)
		}
	}
}

func word(f reconcile.Field, name string) (value string, has bool) {
	for word := range strings.SplitSeq(f.Tag.Get("nitro"), ",") {
		if key, value, _ := strings.Cut(word, "="); key == name {
			return value, true
		}
	}
	return "", false
}

// choose gives v a value that is not its default.
func (s *sampler) choose(f reconcile.Field, name string, v reflect.Value) {
	usual, _ := word(f, "usual")
	blank, _ := word(f, "blank")
	_, isAddress := word(f, "address")
	switch uses, _ := word(f, "uses"); {
	case uses != "" && v.CanInt():
		id, _ := strconv.Atoi(s.need(uses))
		v.SetInt(int64(id))
	case v.Type() == reflect.TypeFor[netscaler.State]():
		v.SetString(map[bool]string{true: "ENABLED", false: "DISABLED"}[usual == "DISABLED" || f.Tag.Get("default") == "DISABLED"])
	case v.Kind() == reflect.Bool:
		v.SetBool(!slices.Contains([]string{"ON", "YES", "ENABLED", "ENABLE", "true"}, usual))
	case v.CanFloat():
		v.SetFloat(1.5)
	case v.CanInt():
		v.SetInt(number(f, v.Type(), usual))
	case f.Name == "servicetype":
		v.SetString("SSL")
	case strings.HasSuffix(f.Path, "ciphers.name"):
		v.SetString("TLS1.2-AES256-GCM-SHA384")
	case len(f.References) > 0:
		v.SetString(s.need(f.References[0]))
	case uses != "":
		v.SetString(s.need(strings.Split(uses, "|")[0]))
	case len(f.Values) > 0:
		v.SetString(f.Values[max(slices.IndexFunc(f.Values, func(value string) bool { return value != usual && value != blank }), 0)])
	case f.Name == "ipv6address":
		v.SetString("2001:db8::7")
	case isAddress || strings.HasSuffix(f.Name, "ip") || strings.HasSuffix(f.Name, "ipaddress"):
		v.SetString("192.0.2.7")
	default:
		v.SetString(name)
	}
}

func number(f reconcile.Field, t reflect.Type, usual string) int64 {
	limits, _ := word(f, "range")
	low, high := int64(0), int64(100)
	_, _ = fmt.Sscanf(limits, "%d-%d", &low, &high) // without a range these hold
	n := min(max(low, 2), high)
	if strconv.FormatInt(n, 10) == usual {
		n = min(n+1, high)
	}
	if t != reflect.TypeFor[time.Duration]() {
		return n
	}
	text, _ := word(f, "unit")
	unit, _ := time.ParseDuration(cmp.Or(text, "1s"))
	return n * int64(unit)
}

// need declares an object of a kind, and gives its key.
func (s *sampler) need(kind string) string {
	if s.needed[kind] == nil {
		if s.needed[kind] = s.object(kind, "a"+resource.Digest(kind)[:5], false); kind == "sslcertkey" {
			s.needed[kind] = netscaler.SSLCertKey{Name: "certificate", Cert: certificate.Cert, Key: certificate.Key}
		}
	}
	return s.needed[kind].ObjectID().Key
}

var certificate = testcert.SelfSigned("shop.example.com")

func (s *sampler) with(object reconcile.Object) objects {
	return append(slices.Collect(maps.Values(s.needed)), object)
}

// The objects come from the client's table, and the simulator judges them by its own.
func TestEveryKindIsCreatedChangedSettledAndRemoved(t *testing.T) {
	kinds := map[string]reconcile.Kind{}
	for _, kind := range schema().Kinds() {
		kinds[kind.Name()] = kind
	}
	require.NoError(t, schema().Err())
	released := []netscaler.Kind{{Object: netscaler.Service{}}, {Object: netscaler.ServiceGroup{}}, {Object: netscaler.LBVServer{}}, {Object: netscaler.CSVServer{}}}
	for i, described := range append(all.Kinds(), released...) {
		name := described.Object.ObjectID().Kind
		// The first is guarded, and the others have tests of their own.
		if slices.Contains([]string{"nsconfig", "sslfips", "snmptrap_snmpuser_binding"}, name) || testing.Short() && i%40 != 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			s := sampler{kinds, map[string]reconcile.Object{}}
			small := s.with(s.object(name, "one", false))
			whole := s.with(s.object(name, "one", true))
			l := newLabWith(t, netscalertest.Options{}, slices.DeleteFunc(all.Kinds(), func(other netscaler.Kind) bool {
				return other.Object.ObjectID().Kind != name && s.needed[other.Object.ObjectID().Kind] == nil
			}))

			l.Partial = true // which spares each plan the lists of the other kinds
			l.sync(small...)
			l.checkBare(kinds[name], small[len(small)-1])
			created := l.sim.Snapshot()
			assert.Equal(t, described.Settings, len(created) == 0)
			l.sync(whole...) // without Downtime, so nothing is replaced
			if !reflect.DeepEqual(small[len(small)-1], whole[len(whole)-1]) && !onlySecretsDiffer(kinds[name]) {
				assert.NotEqual(t, created, l.sim.Snapshot())
			}

			if !described.Settings && (i%10 == 0 || os.Getenv("TRUEUP_LONG") != "") {
				l.ResetUnlisted = true
				l.sync(s.with(small[len(small)-1])...)
				l.checkBare(kinds[name], small[len(small)-1])
			}

			l.Allow, l.Partial = reconcile.Downtime|reconcile.DataLoss, false
			if l.destroy(); !described.Settings {
				assert.Empty(t, l.sim.Snapshot())
			}
		})
	}
}

// onlySecretsDiffer is true for a kind whose whole object needs no update, as secrets are not compared.
func onlySecretsDiffer(kind reconcile.Kind) bool {
	return !slices.ContainsFunc(kind.Fields(), func(f reconcile.Field) bool { return f.Class == reconcile.Mutable && !f.Required })
}

func TestEveryMonitorTypeTakesItsFields(t *testing.T) {
	kinds := map[string]reconcile.Kind{}
	for _, kind := range schema().Kinds() {
		kinds[kind.Name()] = kind
	}
	s := sampler{kinds, map[string]reconcile.Object{}}
	var small, whole objects
	tried := map[string]bool{}
	fields := kinds["lbmonitor"].Fields()
	fields = fields[slices.IndexFunc(fields, func(f reconcile.Field) bool { return f.Name == "secureargs" })+1:]
	for i, monitorType := range netscaler.MonitorType("").Values() {
		m := netscaler.LBMonitor{Name: fmt.Sprint("m", i), Type: netscaler.MonitorType(monitorType), Secure: new(true)}
		small = append(small, m)
		for _, f := range fields {
			if only, has := word(f, "only"); !has || slices.Contains(strings.Split(only, "|"), monitorType) {
				s.fill("lbmonitor", "one", []reconcile.Field{f}, reflect.ValueOf(&m).Elem(), true, false)
				tried[f.Name] = true
			}
		}
		whole = append(whole, m)
	}
	assert.Len(t, tried, len(fields), "each field is for some type")

	l := newLab(t, netscalertest.Options{})
	l.Partial = true
	l.sync(small...)
	l.sync(append(whole, slices.Collect(maps.Values(s.needed))...)...)
	_, err := l.Plan(t.Context(), objects{netscaler.LBMonitor{Name: "m", Type: "HTTP", BaseDN: new("dc=example")}})
	assert.ErrorContains(t, err, "basedn: does not apply to type HTTP")
}
