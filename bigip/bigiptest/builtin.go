package bigiptest

import "fmt"

type builtIn struct {
	url, path string
	body      props
}

func (d *device) builtIns() []builtIn {
	const head = `HEAD / HTTP/1.0\r\n\r\n`
	list := []builtIn{
		{routeDomains, "/Common/0", nil},
		{folders, "/", nil},
		{partitions, common, props{"description": "Repository for system objects and shared objects."}},
		{folders, "/Common/Drafts", nil},
		{vlans, "/Common/external", nil},
		{vlans, "/Common/internal", props{"tag": "4093"}},
		{"ltm/monitor/http", "/Common/http_head_f5", props{"send": head, "recv": `Server\:`}},
		{"ltm/monitor/https", "/Common/https_head_f5", props{"send": head, "recv": `Server\:`}},
		{"ltm/monitor/https", "/Common/https_443", props{"destination": "*:443"}},
		{clientSSLProfiles, "/Common/clientssl-secure", props{"renegotiation": disabled, "ciphers": "ecdhe:rsa:!sslv3:!rc4:!exp:!des", "tmOptions": "no-ssl"}},
		{clientSSLProfiles, "/Common/clientssl-insecure-compatible", props{"secureRenegotiation": "request", "ciphers": "ALL:!DH:!ADH:!EDH:@SPEED"}},
		{dataGroups, "/Common/images", props{"type": "string", "records": []any{".bmp", ".gif", ".jpg"}}},
		{dataGroups, "/Common/private_net", props{"type": "ip", "records": []any{"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"}}},
		{rules, "/Common/_sys_https_redirect", props{"apiAnonymous": "nodelete nowrite\nwhen HTTP_REQUEST {\n  HTTP::redirect https://[HTTP::host][HTTP::uri]\n}"}},
		{tcpProfiles, "/Common/f5-tcp-lan", props{
			"initCwnd": "16", "initRwnd": "16", "nagle": "auto", "sendBufferSize": "65535",
		}},
		{tcpProfiles, "/Common/f5-tcp-wan", props{
			"congestionControl": "woodside", "delayedAcks": disabled, "nagle": "auto", "proxyBufferHigh": "262144", "proxyBufferLow": "196608",
			"receiveWindowSize": "131072", "sendBufferSize": "262144",
		}},
		{tcpProfiles, "/Common/f5-tcp-mobile", props{
			"congestionControl": "woodside", "initCwnd": "16", "nagle": "auto", "proxyBufferHigh": "262144", "proxyBufferLow": "196608",
			"receiveWindowSize": "131072", "sendBufferSize": "262144",
		}},
		{tcpProfiles, "/Common/f5-tcp-progressive", props{
			"congestionControl": "woodside", "initCwnd": "16", "initRwnd": "16", "nagle": "auto", "proxyBufferHigh": "262144",
			"proxyBufferLow": "196608", "receiveWindowSize": "131072", "sendBufferSize": "262144",
		}},
		{tcpProfiles, "/Common/tcp-legacy", props{
			"ecn": disabled, "fastOpen": disabled, "initCwnd": "3", "initRwnd": "3", "proxyBufferHigh": "49152",
			"sendBufferSize": "65535",
		}},
		{tcpProfiles, "/Common/tcp-lan-optimized", props{
			"defaultsFrom": "/Common/tcp-legacy", "proxyBufferHigh": "131072", "proxyBufferLow": "98304", "slowStart": disabled,
		}},
		{tcpProfiles, "/Common/tcp-wan-optimized", props{
			"defaultsFrom": "/Common/tcp-legacy", "nagle": enabled, "proxyBufferHigh": "131072", "proxyBufferLow": "131072",
		}},
		{tcpProfiles, "/Common/tcp-mobile-optimized", props{
			"defaultsFrom": "/Common/tcp-legacy", "abc": disabled, "delayedAcks": disabled, "ecn": enabled, "initCwnd": "16",
			"nagle": enabled, "proxyBufferHigh": "131072", "proxyBufferLow": "131072", "receiveWindowSize": "131072", "resetOnTimeout": disabled,
			"sendBufferSize": "131072",
		}},
	}
	if d.DeviceGroup != "" {
		autoSync := disabled
		if d.AutoSync {
			autoSync = enabled
		}
		list = append(list, builtIn{deviceGroups, "/Common/" + d.DeviceGroup, props{"autoSync": autoSync, "devices": []any{unitNames[0], unitNames[1]}}})
	}
	return list
}

// placeBuiltIns adds those of the table, with no settings of their own.
func (d *device) placeBuiltIns(k *kind) {
	for _, name := range k.builtIn {
		o := &object{kind: k, path: "/Common/" + name, props: props{}, generation: 1, builtIn: true}
		if k.root != "" && o.path != k.root {
			o.props["defaultsFrom"] = k.root
		}
		d.swap(o.id(), o)
	}
}

func (d *device) addBuiltIns() error {
	place := func(k *kind, path string, p props) {
		o := &object{kind: k, path: path, props: p, generation: 1}
		d.set(o.id(), o)
	}
	for _, k := range d.kinds {
		d.placeBuiltIns(k)
	}
	for _, proxyType := range []string{"explicit", "transparent"} {
		place(d.kinds[httpProfiles], "/Common/http-"+proxyType, props{"proxyType": proxyType})
	}
	for path, url := range map[string]string{"/Common/default.crt": certificates, "/Common/ca-bundle.crt": certificates, "/Common/default.key": keys} {
		place(d.kinds[url], path, props{"checksum": checksum([]byte(path)), "revision": 1})
	}
	for _, b := range d.builtIns() {
		d.swap(id{spaceOf(b.url), b.path}, nil) // the table may name it too
		if err := d.create(&object{kind: d.kinds[b.url], path: b.path}, b.body); err != nil {
			return fmt.Errorf("bigiptest: built-in %s: %w", b.path, err)
		}
	}
	if d.DeviceGroup != "" {
		d.objects[id{folders, "/" + common}].props["deviceGroup"] = "/Common/" + d.DeviceGroup
	}
	for _, o := range d.objects {
		o.builtIn = true
	}
	d.journal = nil
	return nil
}
