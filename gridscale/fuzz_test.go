package gridscale

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

func FuzzCanonicalFormsAreStable(f *testing.F) {
	for _, seed := range []string{"", "22", "022:22", "67:68", "9:1", "1:2:3", "65536", "192.0.2.1", "192.0.2.1/24", "2001:DB8::0/32", "fe80::1%eth0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ports, valid := canonicalPorts(text)
		again, stillValid := canonicalPorts(ports)
		require.Equal(t, ports, again)
		require.Equal(t, valid, stillValid)
		for _, respell := range []func(string) string{canonicalAddress, canonicalCIDR} {
			require.Equal(t, respell(text), respell(respell(text)))
		}
	})
}

func FuzzAnyReplyIsReadOrRefused(f *testing.F) {
	for _, seed := range []string{
		`{}`, `{"cores":"2","auto_recovery":"true","create_time":""}`, `{"relations":{"networks":[null,{"public_net":true}]}}`,
		`{"relations":{"networks":["",{"public_net":true,"firewall":{"rules-v4-in":[{"dst_port":22}]}}]}}`, `{"labels":{}}`, `{"relations":{"storages":7}}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, reply []byte) {
		var object document
		decoder := json.NewDecoder(bytes.NewReader(reply))
		decoder.UseNumber()
		if decoder.Decode(&object) != nil {
			return
		}
		found, err := new(api).servers().read(t.Context(), source{object: object, reading: new(reconcile.Reading)})
		if err == nil {
			_, err = json.Marshal(encode(found.Object))
			require.NoError(t, err)
		}
	})
}
