package bigiptest

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"net"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"
)

// unitNames are the devices of a group. A standalone device is the first.
var unitNames = [2]string{"/Common/bigip1.example.com", "/Common/bigip2.example.com"}

// isLocal reports whether o is, or lies in, a folder that belongs to no device group.
func (d *device) isLocal(o *object) bool {
	if o != nil && o.kind.space != folders {
		o = d.objects[id{folders, path.Dir(o.home())}]
	}
	return o != nil && path.Dir(o.path) != "/" && o.props["deviceGroup"] == "" && o.props["inheritedDevicegroup"] != "true"
}

// noteChanges keeps track of what a write leaves to be saved and synced.
func (d *device) noteChanges(changes []change) {
	if d.standby && !d.byHand {
		d.standbyWrites++
	}
	if len(changes) > 0 && !slices.ContainsFunc(changes, func(c change) bool {
		o := cmp.Or(d.objects[c.id], c.before)
		return o != nil && (o.kind.space != folders || !d.isLocal(o))
	}) {
		return
	}
	d.unsaved, d.unsynced = true, d.DeviceGroup != "" && !d.AutoSync
	if d.peer != nil {
		if d.peer.peerChanged = true; d.AutoSync {
			d.copyTo(d.peer)
		}
	}
}

// units lists the devices that this one trusts, itself included.
func (d *device) units(query url.Values) (any, error) {
	var items []props
	for i, name := range unitNames {
		if i > 0 && d.DeviceGroup == "" {
			break
		}
		sum := sha256.Sum256([]byte(d.Serial + name))
		item := identify("cm/device", "cm/device", name, 1)
		maps.Copy(item, props{
			"hostname": path.Base(name), "selfDevice": encode(i == d.unit), "version": version, "product": "BIG-IP",
			"baseMac": net.HardwareAddr(sum[:6]).String(), "chassisId": fmt.Sprintf("%x-%x-%x-%x", sum[6:10], sum[10:12], sum[12:14], sum[14:22]),
			"failoverState": map[bool]string{true: "standby", false: "active"}[d.standby == (i == d.unit)],
		})
		items = append(items, item)
	}
	return d.collection("cm/device", "cm/device", items, query)
}

func (d *device) failoverStatus() props {
	status := map[string]string{"color": "green", "status": "ACTIVE", "summary": "1/1 active"}
	if d.standby {
		status = map[string]string{"color": "gray", "status": "STANDBY", "summary": "1/1 standby"}
	}
	return stats("cm/failover-status", status)
}

func (d *device) syncStatus() props {
	color, mode, status := "green", "high-availability", "In Sync"
	switch {
	case d.DeviceGroup == "":
		mode, status = "standalone", "Standalone"
	case d.syncFailed:
		color, status = "red", "Sync Failure"
	case d.unsynced && d.peerChanged:
		color, status = "red", "Changes Pending"
	case d.unsynced, d.peerChanged, d.syncPolls > 0:
		color, status = "blue", "Changes Pending"
	}
	d.syncPolls = max(0, d.syncPolls-1)
	reply := stats("cm/sync-status", map[string]string{"color": color, "mode": mode, "status": status, "summary": " "})
	if d.DeviceGroup != "" {
		const details = "cm/syncStatus/0/details"
		line := stats(details, map[string]string{"details": d.DeviceGroup + " (" + status + "): " + status})
		onlyEntries(reply)["https://localhost"+tmRoot+details] = props{"nestedStats": props{"entries": line["entries"]}}
	}
	return reply
}

func onlyEntries(stats props) props {
	for name := range get[props](stats, "entries") {
		return get[props](get[props](get[props](get[props](stats, "entries"), name), "nestedStats"), "entries")
	}
	return nil
}

// groupStats says which commit each device of the group holds.
func (d *device) groupStats() props {
	self, peer := unitNames[d.unit], unitNames[1-d.unit]
	url, entries := objectURL(deviceGroups, "/Common/"+d.DeviceGroup), props{}
	for _, unit := range []string{self, peer} {
		originator, generation := self, d.generation
		if unit == peer && d.peerChanged {
			originator = peer
		} else if unit == peer && (d.unsynced || d.syncPolls > 0) {
			generation = 0
		}
		maps.Copy(entries, get[props](stats(objectURL(url, unit), map[string]string{
			"device": unit, "devicegroup": "/Common/" + d.DeviceGroup, "commitIdOriginator": originator,
			"commitIdTime": time.Unix(int64(generation), 0).UTC().Format(time.RFC3339),
		}), "entries"))
	}
	d.syncPolls = max(0, d.syncPolls-1)
	return props{"kind": kindName(deviceGroups, "collectionstats"), "selfLink": link(url + "/stats"), "entries": entries}
}

func (d *device) configSync(body props) (any, error) {
	args := strings.Fields(body.text("utilCmdArgs"))
	at := slices.IndexFunc(args, func(arg string) bool { return arg == "to-group" || arg == "from-group" })
	if body.text("command") != "run" || at < 1 || at == len(args)-1 || args[0] != "config-sync" {
		return nil, malformed("Syntax Error: expected config-sync, to-group or from-group, and a device group")
	}
	if group := args[at+1]; path.Base(group) != d.DeviceGroup {
		return nil, notFound("device group", group)
	}
	from, to, overwrites := d, d.peer, d.peerChanged
	if args[at] == "from-group" {
		from, to, overwrites = d.peer, d, d.unsynced
	}
	if overwrites && !slices.Contains(args, "force-full-load-push") {
		return nil, misconfigured("the device group %s has changes from another device", d.DeviceGroup)
	}
	if d.unsynced && !d.byHand {
		d.syncPolls = 1
	}
	if d.syncFailed = d.failSyncs; !d.syncFailed {
		if d.unsynced, d.peerChanged = false, false; d.peer != nil {
			from.copyTo(to)
		}
	}
	return props{"kind": "tm:cm:runstate", "command": "run", "utilCmdArgs": body["utilCmdArgs"]}, nil
}
