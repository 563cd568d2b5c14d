package netscalertest

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

const allFeatures = "WL SP LB CS CR CMP SSL GSLB CF IC SSLVPN AAA OSPF RIP BGP REWRITE IPV6PT APPFW RESPONDER PUSH APPFLOW CLOUDBRIDGE ISIS CH APPQOE CONTENTACCELERATOR FEO LSN RDPPROXY REP VIDEOOPTIMIZATION FORWARDPROXY SSLINTERCEPTION ADAPTIVETCP CQA CI BOT APIGATEWAY"

var (
	validMapName   = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	featureAliases = record{"LOADBALANCING": "LB", "CONTENTSWITCHING": "CS", "SSLOFFLOAD": "SSL"}
)

func systemKinds() []*kind {
	return []*kind{
		systemFileKind(),
		define(kind{name: "policystringmap", key: keyed("name"), ops: editable, check: checkMapName, remove: removeUnlessMentioned}, text("comment")),
		bind(kind{
			name: "policystringmap_pattern_binding", key: keyed("name", "key"), absent: notBound,
			rebind: func(c *call, _, _ *object) *envelope {
				if c.behavior.OverwriteMapKeys {
					return nil
				}
				return exists.with()
			},
		}, "policystringmap", text("key").atMost(2047).neededBy(opAdd|opRemove), text("value").atMost(2047).required(), text("comment")),
		define(kind{name: "nspartition", key: keyed("partitionname"), ops: editable, absent: noPartition, check: checkPartition, remove: removePartition},
			counter("maxbandwidth minbandwidth maxconn maxmemlimit"), text("partitionmac")),
	}
}

func checkMapName(_ *call, ch change) *envelope {
	if name := strings.ToLower(ch.next.name()); !validMapName.MatchString(name) || ch.next.kind.name == "policystringmap" && (strings.HasPrefix(name, "re") || strings.HasPrefix(name, "xp")) {
		return badName.with(ch.next.name())
	}
	return nil
}

func checkPartition(c *call, ch change) *envelope {
	switch {
	case c.name != defaultPartition:
		return notPermitted.with()
	case ch.next.name() == defaultPartition:
		return exists.with()
	case ch.old == nil:
		c.effects = append(c.effects, func() { c.addPartition(ch.next.name()) })
	}
	return nil
}

func removePartition(c *call, o *object, _ record) *envelope {
	delete(c.partitions, o.name())
	return c.destroy(o)
}

func (d *device) addPartition(name string) *partition {
	p := &partition{name: name, objects: map[string]objectSet{}, claims: map[string]*object{}, features: d.initialFeatures(), routing: map[string][]any{}, inForce: map[string]record{}}
	d.partitions[name] = p
	c := &call{device: d, partition: p, admin: true}
	for entry := range strings.FieldsSeq(`ping-default:PING tcp-default:TCP quic-default:QUIC kafka-autodiscover:KAFKA-AUTODISCOVER arp:ARP nd6:ND6
		ping:PING tcp:TCP http:HTTP tcp-ecv:TCP-ECV http-ecv:HTTP-ECV udp-ecv:UDP-ECV dns:DNS ftp:FTP tcps:TCP:YES https:HTTP:YES tcps-ecv:TCP-ECV:YES
		https-ecv:HTTP-ECV:YES xdm:CITRIX-XDM xnc:CITRIX-XNC-ECV mqtt:MQTT mqtt-tls:MQTT:YES http2direct:HTTP2 http2ssl:HTTP2:YES dtls:UDP-ECV:YES
		ldns-ping:LDNS-PING ldns-tcp:LDNS-TCP ldns-dns:LDNS-DNS stasecure:CITRIX-STA-SERVICE:YES sta:CITRIX-STA-SERVICE VPN_INT_MON-0:TCP`) {
		parts := strings.Split(entry+":NO", ":")
		c.install("lbmonitor", record{"monitorname": parts[0], "type": parts[1], "secure": parts[2]})
	}
	for policy := range strings.FieldsSeq("Top_URL Top_CLIENTS Top_URL_CLIENTS_LBVSERVER Top_URL_CLIENTS_CSVSERVER Top_MSSQL_QUERY_DB_LBVSERVER Top_MYSQL_QUERY_DB_LBVSERVER") {
		c.install("responderpolicy", record{"name": policy, "rule": `ANALYTICS.STREAM("` + policy + `").COLLECT_STATS`, "action": "NOOP"})
	}
	c.installDefaults()
	if name == defaultPartition {
		for _, stem := range []string{"ns-server", "ns-sftrust"} {
			c.install("sslcertkey", record{"certkey": stem + "-certificate", "cert": stem + ".cert", "key": stem + ".key"})
			for _, file := range []string{stem + ".cert", stem + ".key"} {
				c.install(fileKind, record{"filelocation": p.sslDirectory(), "filename": file, "filecontent": "Cg=="})
			}
		}
	}
	return p
}

// install stores a built-in object.
func (c *call) install(kind string, values record) {
	o := c.newObject(c.kinds[kind])
	o.values, o.builtin = values, true
	if o.kind.defaults != nil {
		o.kind.defaults(o)
	}
	c.commit(nil, o)
}

func (d *device) initialFeatures() map[string]bool {
	features := map[string]bool{"WL": true, "SP": true, "LB": true, "CS": true, "SSL": true, "RESPONDER": true}
	for _, name := range slices.Concat(d.options.DisabledFeatures, d.options.UnlicensedFeatures) {
		features[strings.ToUpper(name)] = false
	}
	return features
}

func (c *call) featureRow() row {
	r := row{}
	var on []string
	for name := range strings.FieldsSeq(allFeatures) {
		r[strings.ToLower(name)] = c.features[name]
		if c.features[name] {
			on = append(on, name)
		}
	}
	if on != nil {
		r["feature"] = on
	}
	return r
}

func (c *call) switchFeatures() *envelope {
	action := c.query.Get("action")
	if action != "enable" && action != "disable" {
		return unknownAction.with()
	}
	var request struct {
		Feature json.RawMessage `json:"feature"`
	}
	if e := decodeBody(c, "nsfeature", &request); e != nil {
		return e
	}
	if request.Feature == nil {
		return missingArgument.with("feature")
	}
	list := typed("feature", asList)
	text, e := list.decode(request.Feature)
	if e != nil {
		return e
	}
	names := strings.Split(strings.ToUpper(text), listSeparator)
	for i, name := range names {
		if short := featureAliases[name]; short != "" {
			names[i] = short
		} else if !slices.Contains(strings.Fields(allFeatures), name) {
			return badValue.with(name)
		}
	}
	for _, name := range names {
		_, unlicensed := choose(c.options.UnlicensedFeatures, name)
		c.features[name] = action == "enable" && !unlicensed
	}
	c.unsaved = true
	return c.propagate()
}

func (c *call) save() *envelope {
	if c.query.Get("action") != "save" {
		return unknownAction.with()
	}
	var request struct {
		All bool `json:"all"`
	}
	if e := decodeBody(c, "nsconfig", &request); e != nil {
		return e
	}
	for _, p := range c.partitions {
		if request.All || p == c.partition {
			p.unsaved = false
		}
	}
	return nil
}
