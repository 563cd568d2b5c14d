package all_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendordata"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
)

// defaultFor picks the case of a field's default that holds for a row of NITRO's.
func defaultFor(f reconcile.Field, row codec.Object) (value string, known bool) {
	for _, d := range f.Defaults {
		if d.Field == "" || slices.Contains(d.In, codec.TextAt(row, d.Field)) {
			return d.Value, d.Value != "?"
		}
	}
	return "", false
}

// onTheWire spells a default as NITRO would, by the field's tag alone.
func onTheWire(f reconcile.Field, value string) string {
	spellings, isBool := word(f, "bool")
	on, off, _ := strings.Cut(spellings, "/")
	length, isDuration := time.ParseDuration(value)
	switch {
	case isBool:
		return map[string]string{"true": on, "false": off}[value]
	case isDuration == nil && strings.HasSuffix(f.Type.String(), "Duration"):
		unit := time.Second
		if text, has := word(f, "unit"); has {
			unit, _ = time.ParseDuration(text)
		}
		return strconv.FormatInt(int64(length/unit), 10)
	case strings.HasPrefix(value, `"`):
		text, _ := strconv.Unquote(value)
		return text
	case strings.HasPrefix(value, `["`):
		return strings.ReplaceAll(value, `"`, "")
	}
	return value
}

// checkDefaults holds the fields that given leaves out to a reply, and counts those that the reply has.
func checkDefaults(t *testing.T, fields []reconcile.Field, given reflect.Value, row codec.Object) (shown int) {
	t.Helper()
	for _, f := range fields {
		name, _ := word(f, "read")
		if name == "" {
			name, _ = word(f, "name")
		}
		if name == "" {
			name = f.Name
		}
		want, known := defaultFor(f, row)
		only, forSome := word(f, "only")
		if !known || row[name] == nil || given.IsValid() && !given.FieldByIndex(f.Index).IsZero() ||
			forSome && !slices.Contains(strings.Split(only, "|"), codec.TextAt(row, "type")) {
			continue
		}
		got, _ := reconcile.ExtractMark(fmt.Sprint(row[name]))
		if _, switches := word(f, "switches"); switches && got != "DISABLED" && got != "OUT OF SERVICE" {
			got = "ENABLED"
		}
		if blank, _ := word(f, "blank"); got == blank || want == "" && got == "0" {
			got = ""
		}
		if shown++; !strings.EqualFold(onTheWire(f, want), got) {
			t.Errorf("%s: the default is %q, and the reply has %q", f.Path, want, got)
		}
	}
	return shown
}

func (l *lab) rows(resource string) []codec.Object {
	l.t.Helper()
	_, reply := l.sim.Do(http.MethodGet, resource, "")
	var body codec.Object
	decoder := json.NewDecoder(strings.NewReader(reply))
	decoder.UseNumber()
	require.NoError(l.t, decoder.Decode(&body))
	resource, _, _ = strings.Cut(resource, "/")
	if one := codec.ObjectAt(body, resource); one != nil {
		return []codec.Object{one}
	}
	return codec.ObjectsAt(body, resource)
}

// checkBare compares the defaults of a bare object with what the simulator gave it. The
// object is the last row, after the built-in ones.
func (l *lab) checkBare(kind reconcile.Kind, bare reconcile.Object) {
	l.t.Helper()
	if rows := l.rows(kind.Name()); len(rows) > 0 {
		i := slices.IndexFunc(rows, func(row codec.Object) bool { return codec.TextAt(row, "id") == bare.ObjectID().Key })
		checkDefaults(l.t, kind.Fields(), reflect.ValueOf(bare), rows[(i+len(rows))%len(rows)])
	}
}

func kindNamed(name string) reconcile.Kind {
	kinds := schema().Kinds()
	return kinds[slices.IndexFunc(kinds, func(k reconcile.Kind) bool { return k.Name() == name })]
}

func fieldsBelow(kind, name string) []reconcile.Field {
	fields := kindNamed(kind).Fields()
	return fields[slices.IndexFunc(fields, func(f reconcile.Field) bool { return f.Name == name })].Fields
}

// TestEveryKindIsCreatedChangedSettledAndRemoved checks one bare object of each generated kind.
func TestDefaultsThatDependOnTheTypeAreTheSimulators(t *testing.T) {
	desired := parse(t, `
- {kind: server, name: web, ipaddress: 192.0.2.1}
- {kind: server, name: named, domain: web.example.com}
- {kind: responderaction, name: moved, type: redirect, target: '"/"'}
- {kind: responderaction, name: page, type: respondwithhtmlpage, htmlpage: sorry}
- {kind: responderpolicy, name: answer, rule: "true", action: moved}
- {kind: csaction, name: go, targetlbvserver: HTTP}
- {kind: cspolicy, name: route, rule: "true", action: go}`)
	desired = append(desired, netscaler.SSLCertKey{Name: "certificate", Cert: certificate.Cert})
	for _, name := range strings.Fields("HTTP SSL SSL_BRIDGE TCP SSL_TCP RDP UDP DNS ANY") {
		serviceType := netscaler.ServiceType(name)
		desired = append(desired,
			netscaler.Service{Name: name, ServiceType: serviceType, ServerName: "web", Port: 80},
			netscaler.ServiceGroup{Name: "g" + name, ServiceType: serviceType, Members: []netscaler.Member{{Server: "web", Port: 80}}},
			netscaler.LBVServer{Name: name, ServiceType: serviceType})
	}
	desired = append(desired, netscaler.CSVServer{Name: "cs", ServiceType: "SSL"})
	for i, name := range netscaler.MonitorType("").Values() {
		desired = append(desired, netscaler.LBMonitor{Name: fmt.Sprint("m", i), Type: netscaler.MonitorType(name)})
	}
	l := newLabWith(t, netscalertest.Options{}, nil)
	l.sync(desired...)

	for _, object := range desired {
		id := object.ObjectID()
		t.Run(id.String(), func(t *testing.T) {
			checkDefaults(t, kindNamed(id.Kind).Fields(), reflect.ValueOf(object), l.rows(id.Kind + "/" + id.Key)[0])
		})
	}
	for resource, fields := range map[string][]reconcile.Field{
		"sslvserver/SSL": fieldsBelow("lbvserver", "ssl"), "sslservice/SSL": fieldsBelow("service", "ssl"), "sslservicegroup/gSSL": fieldsBelow("servicegroup", "ssl"),
		"servicegroup_servicegroupmember_binding/gHTTP": fieldsBelow("servicegroup", "members"),
	} {
		assert.Greater(t, checkDefaults(t, fields, reflect.Value{}, l.rows(resource)[0]), 4, resource)
	}
}

func TestDefaultsAgreeWithTheRecordings(t *testing.T) {
	recorded := func(name string, into any) {
		require.NoError(t, json.Unmarshal(vendordata.Recording(t, "netscaler", name), into))
	}
	for kind, name := range map[string]string{"lbvserver": "lbvserver.2016.object.json", "service": "service.2016.object.json"} {
		var row codec.Object
		recorded(name, &row)
		delete(row, "ipv46") // its author chose these
		delete(row, "port")
		assert.Greater(t, checkDefaults(t, kindNamed(kind).Fields(), reflect.Value{}, row), 20)
	}
	var member, monitors codec.Object
	recorded("servicegroupmember_disabled.object.json", &member)
	delete(member, "state")
	assert.Greater(t, checkDefaults(t, fieldsBelow("servicegroup", "members"), reflect.Value{}, member), 4)

	recorded("lbmonitor.excerpt.json", &monitors)
	rows := codec.ObjectsAt(monitors, "lbmonitor")
	plain := rows[slices.IndexFunc(rows, func(row codec.Object) bool { return row["monitorname"] == "http" })]
	delete(plain, "lrtmconfstr") // the built-in monitors measure response times
	assert.Greater(t, checkDefaults(t, kindNamed("lbmonitor").Fields(), reflect.Value{}, plain), 15)
}
