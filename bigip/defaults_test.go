package bigip_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/gtm"
	"github.com/trueup/trueup/reconcile"
)

// atDefault says, for each setting that object shows and whose default is known, whether it has that value.
func atDefault(t *testing.T, object reconcile.Object) map[string]bool {
	fields, err := reconcile.FieldsOf(reflect.TypeOf(object))
	require.NoError(t, err)
	found := map[string]bool{}
	var visit func(prefix string, fields []reconcile.Field, v reflect.Value)
	visit = func(prefix string, fields []reconcile.Field, v reflect.Value) {
		for _, f := range fields {
			value := v.FieldByIndex(f.Index)
			if want, known := defaultOf(f, fields, v); known && !value.IsZero() && spelled(value) != "[]" {
				found[prefix+f.Name] = spelled(value) == respelled(want, value)
			}
			if f.Fields != nil && value.Kind() == reflect.Struct {
				visit(prefix+f.Name+".", f.Fields, value)
			} else if f.Fields != nil && value.Len() > 0 {
				visit(prefix+f.Name+".", f.Fields, value.Index(0))
			}
		}
	}
	visit("", fields, reflect.ValueOf(object))
	return found
}

func defaultOf(f reconcile.Field, siblings []reconcile.Field, v reflect.Value) (value string, known bool) {
	for _, d := range f.Defaults {
		if i := slices.IndexFunc(siblings, func(s reconcile.Field) bool { return s.Name == d.Field }); d.Field == "" || slices.Contains(d.In, spelled(v.FieldByIndex(siblings[i].Index))) {
			return d.Value, d.Value != "?"
		}
	}
	return "", false
}

func spelled(value reflect.Value) string {
	if value = reflect.Indirect(value); value.Kind() == reflect.Slice {
		text, _ := json.Marshal(value.Interface())
		return string(text)
	} else if !value.IsValid() {
		return ""
	}
	return fmt.Sprint(value)
}

func respelled(tag string, like reflect.Value) string {
	if _, isDuration := reflect.Indirect(like).Interface().(time.Duration); isDuration {
		duration, _ := time.ParseDuration(tag)
		return duration.String()
	}
	if strings.HasPrefix(tag, `"`) {
		_ = json.Unmarshal([]byte(tag), &tag)
	}
	return tag
}

func TestEveryDefaultIsWhatABareObjectGets(t *testing.T) {
	l := newWideLab(t)
	desired := append(groundwork(),
		poolOf("members", "x"), bigip.Node{Name: "fqdn", FQDN: bigip.FQDN{Name: "api.example.com"}},
		bigip.Virtual{Name: "tls", Destination: "198.51.100.2:443", Profiles: []bigip.VirtualProfile{{Name: "clientssl"}}},
		gtm.PoolMX{Name: "mx", Members: []gtm.MXMember{{Name: "mail.example.com"}}}, gtm.WideIPA{Name: "www.example.com", Pools: []gtm.PoolRefA{{Name: "p"}}})
	for name, versions := range everyKind() {
		object := reflect.New(reflect.TypeOf(versions[0])).Elem()
		if object.Set(reflect.ValueOf(versions[0])); strings.Contains(name, "monitor ") || strings.HasPrefix(name, "p") && name != "partition" || strings.HasPrefix(name, "data-group") {
			object.FieldByName("Name").SetString("x-" + strings.ReplaceAll(name, " ", "-")) // these share their names
		}
		desired = append(desired, object.Interface().(reconcile.Object))
	}
	l.sync(desired...)
	checked := 0
	for _, object := range desired {
		found, err := l.Read(t.Context(), object)
		require.NoError(t, err)
		declared := atDefault(t, object)
		for path, same := range atDefault(t, found.Object) {
			if _, given := declared[path]; !given {
				checked++
				assert.True(t, same, "%s: %s", object.ObjectID(), path)
			}
		}
	}
	assert.Greater(t, checked, 1500)
	assert.Empty(t, l.resetting().plan(desired...).Changes())

}

func TestDefaultsAgreeWithTheRecordings(t *testing.T) {
	l := recordedDevice(t)
	for _, root := range (objects{
		listed[bigip.Monitor](l, "http"), listed[bigip.Monitor](l, "https"), listed[bigip.Monitor](l, "tcp"), listed[bigip.Monitor](l, "gateway_icmp"),
		listed[bigip.HTTPProfile](l, "http"), listed[bigip.TCPProfile](l, "tcp"), listed[bigip.ClientSSLProfile](l, "clientssl"),
		listed[bigip.CookiePersistence](l, "cookie"), listed[bigip.SourceAddrPersistence](l, "source_addr"),
	}) {
		for path, same := range atDefault(t, root) {
			ownCertificate := path == "certKeyChain" || path == "inheritCertkeychain"
			assert.True(t, same || ownCertificate, "%s: %s", root.ObjectID(), path)
		}
	}

	// The recorded nodes, pools and virtuals have settings, but no one of them is set on all.
	exported, err := l.Export(t.Context(), reconcile.ExportOptions{Kinds: []string{"node", "pool", "virtual"}})
	require.NoError(t, err)
	seen := map[string]bool{}
	for _, object := range exported {
		for path, same := range atDefault(t, reconcile.Unwrap(object)) {
			seen[object.ObjectID().Kind+" "+path] = seen[object.ObjectID().Kind+" "+path] || same
		}
	}
	for path, same := range seen {
		assert.True(t, same || strings.HasSuffix(path, "description") || strings.HasSuffix(path, "metadata"), path)
	}
	assert.Greater(t, len(seen), 40)
}
