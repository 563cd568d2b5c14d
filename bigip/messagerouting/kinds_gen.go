// Code generated from bigip/internal/gen/tables/messagerouting.txt; DO NOT EDIT.

package messagerouting

import (
	"time"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
)

// SourceTranslation is the source of the connections to a peer.
type SourceTranslation struct {
	_ [0]func()

	Type bigip.SNATType `json:"type,omitempty" default:"none"`
	Pool *string        `json:"pool,omitempty" trueup:"optional,ref=snatpool" f5:"to=snatpool" default:""`
}

// PeerSelection says which of a route's peers gets a message.
type PeerSelection string

// The values of [PeerSelection].
const (
	PeerSelectionSequential PeerSelection = "sequential"
	PeerSelectionRatio      PeerSelection = "ratio"
)

// Values lists the known values.
func (PeerSelection) Values() []string {
	return []string{"sequential", "ratio"}
}

// DiameterPeer is a set of hosts that take Diameter messages.
type DiameterPeer struct {
	_ [0]func()

	Name                       string         `json:"name,omitempty" trueup:"key"`
	Partition                  string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                    string         `json:"subPath,omitempty" trueup:"key"`
	Description                *string        `json:"description,omitempty" default:""`
	Pool                       *string        `json:"pool,omitempty" trueup:"optional,ref=pool" f5:"to=pool" default:""`
	AutoInitialization         *bool          `json:"autoInitialization,omitempty" f5:"lax" default:"false"`
	AutoInitializationInterval *time.Duration `json:"autoInitializationInterval,omitempty" f5:"ms,lax" default:"5s"`
	// ConnectionMode is a word such as "per-peer" or "per-client".
	ConnectionMode    *string `json:"connectionMode,omitempty" default:"per-peer"`
	NumberConnections *int    `json:"numberConnections,omitempty" f5:"lax" default:"1"`
	Ratio             *int    `json:"ratio,omitempty" f5:"lax" default:"1"`
	TransportConfig   *string `json:"transportConfig,omitempty" trueup:"optional,ref=diameter-transport-config" f5:"to=diameter-transport-config" default:""`
}

// ObjectID gives the kind and the full path.
func (o DiameterPeer) ObjectID() reconcile.ID {
	return bigip.ObjectID("diameter-peer", o.Partition, o.SubPath, o.Name)
}

// DiameterRoute picks the peers of some Diameter messages.
type DiameterRoute struct {
	_ [0]func()

	Name              string        `json:"name,omitempty" trueup:"key"`
	Partition         string        `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath           string        `json:"subPath,omitempty" trueup:"key"`
	Description       *string       `json:"description,omitempty" default:""`
	DestinationRealm  *string       `json:"destinationRealm,omitempty" default:""`
	OriginRealm       *string       `json:"originRealm,omitempty" default:""`
	ApplicationID     *int          `json:"applicationId,omitempty" f5:"lax"`
	PeerSelectionMode PeerSelection `json:"peerSelectionMode,omitempty" default:"sequential"`
	Peers             []string      `json:"peers,omitzero" trueup:"optional,ref=diameter-peer,ordered" f5:"to=diameter-peer" default:""`
	VirtualServer     *string       `json:"virtualServer,omitempty" trueup:"optional,ref=virtual" f5:"to=virtual" default:""`
}

// ObjectID gives the kind and the full path.
func (o DiameterRoute) ObjectID() reconcile.ID {
	return bigip.ObjectID("diameter-route", o.Partition, o.SubPath, o.Name)
}

// DiameterTransport says how Diameter peers are connected to.
type DiameterTransport struct {
	_ [0]func()

	Name                     string            `json:"name,omitempty" trueup:"key"`
	Partition                string            `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string            `json:"subPath,omitempty" trueup:"key"`
	Description              *string           `json:"description,omitempty" default:""`
	Profiles                 []string          `json:"profiles,omitzero" trueup:"optional" f5:"to=profile,named,expanded" default:""`
	Rules                    []string          `json:"rules,omitzero" trueup:"optional,ref=rule,ordered" f5:"to=rule" default:""`
	SourceAddressTranslation SourceTranslation `json:"sourceAddressTranslation,omitzero"`
	SourcePort               *int              `json:"sourcePort,omitempty" f5:"lax" default:"0"`
	SourcePortMode           *string           `json:"sourcePortMode,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o DiameterTransport) ObjectID() reconcile.ID {
	return bigip.ObjectID("diameter-transport-config", o.Partition, o.SubPath, o.Name)
}

// DiameterRouter is an object of ltm/message-routing/diameter/profile/router. What is left
// out comes from DefaultsFrom.
type DiameterRouter struct {
	_ [0]func()

	Name                            string         `json:"name,omitempty" trueup:"key"`
	Partition                       string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                         string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom                    string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-diameter-router" f5:"to=profile" default:"/Common/diameterrouter"`
	Description                     *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	MaxPendingBytes                 *int           `json:"maxPendingBytes,omitempty" f5:"lax"`
	MaxPendingMessages              *int           `json:"maxPendingMessages,omitempty" f5:"lax"`
	MaxRetries                      *int           `json:"maxRetries,omitempty" f5:"lax"`
	PerPeerStats                    *bool          `json:"perPeerStats,omitempty" f5:"lax"`
	TrafficGroup                    *string        `json:"trafficGroup,omitempty" f5:"to=traffic-group" default:"/Common/traffic-group-1"`
	AssociateClientsideToPoolmember *bool          `json:"associateClientsideToPoolmember,omitempty" f5:"lax"`
	IgnorePeerPort                  *bool          `json:"ignorePeerPort,omitempty" f5:"lax"`
	UseLocalConnection              *bool          `json:"useLocalConnection,omitempty" f5:"lax"`
	IruleScopeMessage               *bool          `json:"iruleScopeMessage,omitempty" f5:"yes,lax"`
	TransactionTimeout              *time.Duration `json:"transactionTimeout,omitempty" f5:"lax"`
	Routes                          []string       `json:"routes,omitzero" trueup:"optional,ref=diameter-route" f5:"to=diameter-route" default:""`
}

// ObjectID gives the kind and the full path.
func (o DiameterRouter) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-diameter-router", o.Partition, o.SubPath, o.Name)
}

// DiameterSession is an object of ltm/message-routing/diameter/profile/session. What is
// left out comes from DefaultsFrom.
type DiameterSession struct {
	_ [0]func()

	Name                            string         `json:"name,omitempty" trueup:"key"`
	Partition                       string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                         string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom                    string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-diameter-session" f5:"to=profile" default:"/Common/diametersession"`
	Description                     *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	DiscardUnroutable               *bool          `json:"discardUnroutable,omitempty" f5:"lax"`
	DynamicRouteInsertion           *bool          `json:"dynamicRouteInsertion,omitempty" f5:"lax"`
	DynamicRouteLookup              *bool          `json:"dynamicRouteLookup,omitempty" f5:"lax"`
	LoopDetection                   *bool          `json:"loopDetection,omitempty" f5:"lax"`
	ResetOnTimeout                  *bool          `json:"resetOnTimeout,omitempty" f5:"lax"`
	RespondUnroutable               *bool          `json:"respondUnroutable,omitempty" f5:"lax"`
	RouteUnconfiguredPeers          *bool          `json:"routeUnconfiguredPeers,omitempty" f5:"lax"`
	AcctApplicationID               *int           `json:"acctApplicationId,omitempty" f5:"lax"`
	AuthApplicationID               *int           `json:"authApplicationId,omitempty" f5:"lax"`
	EgressCriticalMessageRateLimit  *int           `json:"egressCriticalMessageRateLimit,omitempty" f5:"lax"`
	EgressMajorMessageRateLimit     *int           `json:"egressMajorMessageRateLimit,omitempty" f5:"lax"`
	IngressCriticalMessageRateLimit *int           `json:"ingressCriticalMessageRateLimit,omitempty" f5:"lax"`
	IngressMajorMessageRateLimit    *int           `json:"ingressMajorMessageRateLimit,omitempty" f5:"lax"`
	MaxMessageSize                  *int           `json:"maxMessageSize,omitempty" f5:"lax"`
	MaxRetransmissions              *int           `json:"maxRetransmissions,omitempty" f5:"lax"`
	MaxWatchdogFailures             *int           `json:"maxWatchdogFailures,omitempty" f5:"lax"`
	RetransmissionQueueLimitHigh    *int           `json:"retransmissionQueueLimitHigh,omitempty" f5:"lax"`
	RetransmissionQueueLimitLow     *int           `json:"retransmissionQueueLimitLow,omitempty" f5:"lax"`
	RetransmissionQueueMaxBytes     *int           `json:"retransmissionQueueMaxBytes,omitempty" f5:"lax"`
	RetransmissionQueueMaxMessages  *int           `json:"retransmissionQueueMaxMessages,omitempty" f5:"lax"`
	VendorID                        *int           `json:"vendorId,omitempty" f5:"lax"`
	VendorSpecificAcctApplicationID *int           `json:"vendorSpecificAcctApplicationId,omitempty" f5:"lax"`
	VendorSpecificAuthApplicationID *int           `json:"vendorSpecificAuthApplicationId,omitempty" f5:"lax"`
	VendorSpecificVendorID          *int           `json:"vendorSpecificVendorId,omitempty" f5:"lax"`
	DynamicRouteTimeout             *time.Duration `json:"dynamicRouteTimeout,omitempty" f5:"lax"`
	HandshakeTimeout                *time.Duration `json:"handshakeTimeout,omitempty" f5:"lax"`
	PersistTimeout                  *time.Duration `json:"persistTimeout,omitempty" f5:"lax"`
	RetransmissionTimeout           *time.Duration `json:"retransmissionTimeout,omitempty" f5:"lax"`
	WatchdogTimeout                 *time.Duration `json:"watchdogTimeout,omitempty" f5:"lax"`
	DestHostRewrite                 *string        `json:"destHostRewrite,omitempty"`
	DestRealmRewrite                *string        `json:"destRealmRewrite,omitempty"`
	DisconnectPeerAction            *string        `json:"disconnectPeerAction,omitempty"`
	HostIPAddress                   *string        `json:"hostIpAddress,omitempty"`
	OriginHost                      *string        `json:"originHost,omitempty"`
	OriginHostRewrite               *string        `json:"originHostRewrite,omitempty"`
	OriginRealm                     *string        `json:"originRealm,omitempty"`
	OriginRealmRewrite              *string        `json:"originRealmRewrite,omitempty"`
	PersistAVP                      *string        `json:"persistAvp,omitempty"`
	PersistType                     *string        `json:"persistType,omitempty"`
	ProductName                     *string        `json:"productName,omitempty"`
	RetransmissionAction            *string        `json:"retransmissionAction,omitempty"`
}

// ObjectID gives the kind and the full path.
func (o DiameterSession) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-diameter-session", o.Partition, o.SubPath, o.Name)
}

// GenericPeer is a set of hosts that take messages of a protocol that iRules read.
type GenericPeer struct {
	_ [0]func()

	Name                       string         `json:"name,omitempty" trueup:"key"`
	Partition                  string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                    string         `json:"subPath,omitempty" trueup:"key"`
	Description                *string        `json:"description,omitempty" default:""`
	Pool                       *string        `json:"pool,omitempty" trueup:"optional,ref=pool" f5:"to=pool" default:""`
	AutoInitialization         *bool          `json:"autoInitialization,omitempty" f5:"lax" default:"false"`
	AutoInitializationInterval *time.Duration `json:"autoInitializationInterval,omitempty" f5:"ms,lax" default:"5s"`
	// ConnectionMode is a word such as "per-peer" or "per-client".
	ConnectionMode    *string `json:"connectionMode,omitempty" default:"per-peer"`
	NumberConnections *int    `json:"numberConnections,omitempty" f5:"lax" default:"1"`
	Ratio             *int    `json:"ratio,omitempty" f5:"lax" default:"1"`
	TransportConfig   *string `json:"transportConfig,omitempty" trueup:"optional,ref=generic-transport-config" f5:"to=generic-transport-config" default:""`
}

// ObjectID gives the kind and the full path.
func (o GenericPeer) ObjectID() reconcile.ID {
	return bigip.ObjectID("generic-peer", o.Partition, o.SubPath, o.Name)
}

// GenericRoute picks the peers of some generic messages.
type GenericRoute struct {
	_ [0]func()

	Name               string        `json:"name,omitempty" trueup:"key"`
	Partition          string        `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath            string        `json:"subPath,omitempty" trueup:"key"`
	Description        *string       `json:"description,omitempty" default:""`
	DestinationAddress *string       `json:"destinationAddress,omitempty" default:""`
	SourceAddress      *string       `json:"sourceAddress,omitempty" default:""`
	PeerSelectionMode  PeerSelection `json:"peerSelectionMode,omitempty" default:"sequential"`
	Peers              []string      `json:"peers,omitzero" trueup:"optional,ref=generic-peer,ordered" f5:"to=generic-peer" default:""`
}

// ObjectID gives the kind and the full path.
func (o GenericRoute) ObjectID() reconcile.ID {
	return bigip.ObjectID("generic-route", o.Partition, o.SubPath, o.Name)
}

// GenericTransport says how generic peers are connected to.
type GenericTransport struct {
	_ [0]func()

	Name                     string            `json:"name,omitempty" trueup:"key"`
	Partition                string            `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string            `json:"subPath,omitempty" trueup:"key"`
	Description              *string           `json:"description,omitempty" default:""`
	Profiles                 []string          `json:"profiles,omitzero" trueup:"optional" f5:"to=profile,named,expanded" default:""`
	Rules                    []string          `json:"rules,omitzero" trueup:"optional,ref=rule,ordered" f5:"to=rule" default:""`
	SourceAddressTranslation SourceTranslation `json:"sourceAddressTranslation,omitzero"`
	SourcePort               *int              `json:"sourcePort,omitempty" f5:"lax" default:"0"`
	SourcePortMode           *string           `json:"sourcePortMode,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o GenericTransport) ObjectID() reconcile.ID {
	return bigip.ObjectID("generic-transport-config", o.Partition, o.SubPath, o.Name)
}

// GenericRouter is an object of ltm/message-routing/generic/router. What is left out comes
// from DefaultsFrom.
type GenericRouter struct {
	_ [0]func()

	Name                           string         `json:"name,omitempty" trueup:"key"`
	Partition                      string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                        string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom                   string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-generic-router" f5:"to=profile" default:"/Common/messagerouter"`
	Description                    *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	MaxPendingBytes                *int           `json:"maxPendingBytes,omitempty" f5:"lax" default:"23768"`
	MaxPendingMessages             *int           `json:"maxPendingMessages,omitempty" f5:"lax" default:"64"`
	MaxRetries                     *int           `json:"maxRetries,omitempty" f5:"lax" default:"1"`
	PerPeerStats                   *bool          `json:"perPeerStats,omitempty" f5:"lax"`
	TrafficGroup                   *string        `json:"trafficGroup,omitempty" f5:"to=traffic-group" default:"/Common/traffic-group-1"`
	Mirror                         *bool          `json:"mirror,omitempty" f5:"lax" default:"false"`
	IgnoreClientPort               *bool          `json:"ignoreClientPort,omitempty" f5:"yes,lax" default:"false"`
	IruleScopeMessage              *bool          `json:"iruleScopeMessage,omitempty" f5:"yes,lax" default:"false"`
	UseLocalConnection             *bool          `json:"useLocalConnection,omitempty" f5:"yes,lax" default:"true"`
	MaxPayloadPendingBytes         *int           `json:"maxPayloadPendingBytes,omitempty" f5:"lax" default:"32768"`
	MirroredMessageSweeperInterval *time.Duration `json:"mirroredMessageSweeperInterval,omitempty" f5:"ms,lax" default:"1s"`
	Routes                         []string       `json:"routes,omitzero" trueup:"optional,ref=generic-route" f5:"to=generic-route" default:""`
}

// ObjectID gives the kind and the full path.
func (o GenericRouter) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-generic-router", o.Partition, o.SubPath, o.Name)
}

// GenericProtocol is an object of ltm/message-routing/generic/protocol. What is left out
// comes from DefaultsFrom.
type GenericProtocol struct {
	_ [0]func()

	Name              string  `json:"name,omitempty" trueup:"key"`
	Partition         string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath           string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom      string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-generic-protocol" f5:"to=profile" default:"/Common/genericmsg"`
	Description       *string `json:"description,omitempty" trueup:"uninherited" default:""`
	DisableParser     *bool   `json:"disableParser,omitempty" f5:"yes,lax" default:"false"`
	NoResponse        *bool   `json:"noResponse,omitempty" f5:"yes,lax" default:"false"`
	MaxEgressBuffer   *int    `json:"maxEgressBuffer,omitempty" f5:"lax" default:"32768"`
	MaxMessageSize    *int    `json:"maxMessageSize,omitempty" f5:"lax" default:"32768"`
	MessageTerminator *string `json:"messageTerminator,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o GenericProtocol) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-generic-protocol", o.Partition, o.SubPath, o.Name)
}

// MQTTPeer is a set of MQTT brokers.
type MQTTPeer struct {
	_ [0]func()

	Name            string  `json:"name,omitempty" trueup:"key"`
	Partition       string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath         string  `json:"subPath,omitempty" trueup:"key"`
	Description     *string `json:"description,omitempty" default:""`
	Pool            *string `json:"pool,omitempty" trueup:"optional,ref=pool" f5:"to=pool" default:""`
	TransportConfig *string `json:"transportConfig,omitempty" trueup:"optional,ref=mqtt-transport-config" f5:"to=mqtt-transport-config" default:""`
}

// ObjectID gives the kind and the full path.
func (o MQTTPeer) ObjectID() reconcile.ID {
	return bigip.ObjectID("mqtt-peer", o.Partition, o.SubPath, o.Name)
}

// MQTTRoute picks the peer of a virtual's MQTT messages.
type MQTTRoute struct {
	_ [0]func()

	Name          string  `json:"name,omitempty" trueup:"key"`
	Partition     string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath       string  `json:"subPath,omitempty" trueup:"key"`
	Description   *string `json:"description,omitempty" default:""`
	Peer          *string `json:"peer,omitempty" trueup:"optional,ref=mqtt-peer" f5:"to=mqtt-peer" default:""`
	VirtualServer *string `json:"virtualServer,omitempty" trueup:"optional,ref=virtual" f5:"to=virtual" default:""`
}

// ObjectID gives the kind and the full path.
func (o MQTTRoute) ObjectID() reconcile.ID {
	return bigip.ObjectID("mqtt-route", o.Partition, o.SubPath, o.Name)
}

// MQTTTransport says how MQTT peers are connected to.
type MQTTTransport struct {
	_ [0]func()

	Name                     string            `json:"name,omitempty" trueup:"key"`
	Partition                string            `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string            `json:"subPath,omitempty" trueup:"key"`
	Description              *string           `json:"description,omitempty" default:""`
	Profiles                 []string          `json:"profiles,omitzero" trueup:"optional" f5:"to=profile,named,expanded" default:""`
	Rules                    []string          `json:"rules,omitzero" trueup:"optional,ref=rule,ordered" f5:"to=rule" default:""`
	SourceAddressTranslation SourceTranslation `json:"sourceAddressTranslation,omitzero"`
	SourcePort               *int              `json:"sourcePort,omitempty" f5:"lax" default:"0"`
	SourcePortMode           *string           `json:"sourcePortMode,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o MQTTTransport) ObjectID() reconcile.ID {
	return bigip.ObjectID("mqtt-transport-config", o.Partition, o.SubPath, o.Name)
}

// MQTTRouter is an object of ltm/message-routing/mqtt/profile/router. What is left out
// comes from DefaultsFrom.
type MQTTRouter struct {
	_ [0]func()

	Name                   string   `json:"name,omitempty" trueup:"key"`
	Partition              string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                string   `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom           string   `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-mqtt-router" f5:"to=profile" default:"/Common/mqttrouter"`
	Description            *string  `json:"description,omitempty" trueup:"uninherited" default:""`
	MaxPendingBytes        *int     `json:"maxPendingBytes,omitempty" f5:"lax" default:"32768"`
	MaxPendingMessages     *int     `json:"maxPendingMessages,omitempty" f5:"lax" default:"64"`
	MaxRetries             *int     `json:"maxRetries,omitempty" f5:"lax" default:"1"`
	PerPeerStats           *bool    `json:"perPeerStats,omitempty" f5:"lax"`
	TrafficGroup           *string  `json:"trafficGroup,omitempty" f5:"to=traffic-group" default:"/Common/traffic-group-1"`
	UseLocalConnection     *bool    `json:"useLocalConnection,omitempty" f5:"lax" default:"true"`
	MaxPayloadPendingBytes *int     `json:"maxPayloadPendingBytes,omitempty" f5:"lax" default:"32768"`
	Routes                 []string `json:"routes,omitzero" trueup:"optional,ref=mqtt-route" f5:"to=mqtt-route" default:""`
}

// ObjectID gives the kind and the full path.
func (o MQTTRouter) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-mqtt-router", o.Partition, o.SubPath, o.Name)
}

// MQTTSession is an object of ltm/message-routing/mqtt/profile/session. What is left out
// comes from DefaultsFrom.
type MQTTSession struct {
	_ [0]func()

	Name                   string         `json:"name,omitempty" trueup:"key"`
	Partition              string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom           string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-mqtt-session" f5:"to=profile" default:"/Common/mqttsession"`
	Description            *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	PeeredSessionMode      *bool          `json:"peeredSessionMode,omitempty" f5:"lax" default:"false"`
	KeepaliveInt           *time.Duration `json:"keepaliveInt,omitempty" f5:"lax" default:"60s"`
	ClientWillHandlingMode *string        `json:"clientWillHandlingMode,omitempty" default:"send-local-copy"`
	ServerWillHandlingMode *string        `json:"serverWillHandlingMode,omitempty" default:"copy-from-client"`
}

// ObjectID gives the kind and the full path.
func (o MQTTSession) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-mqtt-session", o.Partition, o.SubPath, o.Name)
}

// SIPPeer is a set of hosts that take SIP messages.
type SIPPeer struct {
	_ [0]func()

	Name                       string         `json:"name,omitempty" trueup:"key"`
	Partition                  string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                    string         `json:"subPath,omitempty" trueup:"key"`
	Description                *string        `json:"description,omitempty" default:""`
	Pool                       *string        `json:"pool,omitempty" trueup:"optional,ref=pool" f5:"to=pool" default:""`
	AutoInitialization         *bool          `json:"autoInitialization,omitempty" f5:"lax" default:"false"`
	AutoInitializationInterval *time.Duration `json:"autoInitializationInterval,omitempty" f5:"ms,lax" default:"5s"`
	// ConnectionMode is a word such as "per-peer" or "per-client".
	ConnectionMode    *string `json:"connectionMode,omitempty" default:"per-peer"`
	NumberConnections *int    `json:"numberConnections,omitempty" f5:"lax" default:"1"`
	Ratio             *int    `json:"ratio,omitempty" f5:"lax" default:"1"`
	TransportConfig   *string `json:"transportConfig,omitempty" trueup:"optional,ref=sip-transport-config" f5:"to=sip-transport-config" default:""`
}

// ObjectID gives the kind and the full path.
func (o SIPPeer) ObjectID() reconcile.ID {
	return bigip.ObjectID("sip-peer", o.Partition, o.SubPath, o.Name)
}

// SIPRoute picks the peers of some SIP messages.
type SIPRoute struct {
	_ [0]func()

	Name              string        `json:"name,omitempty" trueup:"key"`
	Partition         string        `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath           string        `json:"subPath,omitempty" trueup:"key"`
	Description       *string       `json:"description,omitempty" default:""`
	FromURI           *string       `json:"fromUri,omitempty" default:""`
	RequestURI        *string       `json:"requestUri,omitempty" default:""`
	ToURI             *string       `json:"toUri,omitempty" default:""`
	PeerSelectionMode PeerSelection `json:"peerSelectionMode,omitempty" default:"sequential"`
	Peers             []string      `json:"peers,omitzero" trueup:"optional,ref=sip-peer,ordered" f5:"to=sip-peer" default:""`
	VirtualServer     *string       `json:"virtualServer,omitempty" trueup:"optional,ref=virtual" f5:"to=virtual" default:""`
}

// ObjectID gives the kind and the full path.
func (o SIPRoute) ObjectID() reconcile.ID {
	return bigip.ObjectID("sip-route", o.Partition, o.SubPath, o.Name)
}

// SIPTransport says how SIP peers are connected to.
type SIPTransport struct {
	_ [0]func()

	Name                     string            `json:"name,omitempty" trueup:"key"`
	Partition                string            `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string            `json:"subPath,omitempty" trueup:"key"`
	Description              *string           `json:"description,omitempty" default:""`
	Profiles                 []string          `json:"profiles,omitzero" trueup:"optional" f5:"to=profile,named,expanded" default:""`
	Rules                    []string          `json:"rules,omitzero" trueup:"optional,ref=rule,ordered" f5:"to=rule" default:""`
	SourceAddressTranslation SourceTranslation `json:"sourceAddressTranslation,omitzero"`
	SourcePort               *int              `json:"sourcePort,omitempty" f5:"lax" default:"0"`
	SourcePortMode           *string           `json:"sourcePortMode,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o SIPTransport) ObjectID() reconcile.ID {
	return bigip.ObjectID("sip-transport-config", o.Partition, o.SubPath, o.Name)
}

// SIPRouter is an object of ltm/message-routing/sip/profile/router. What is left out comes
// from DefaultsFrom.
type SIPRouter struct {
	_ [0]func()

	Name                            string          `json:"name,omitempty" trueup:"key"`
	Partition                       string          `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                         string          `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom                    string          `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-sip-router" f5:"to=profile" default:"/Common/siprouter"`
	Description                     *string         `json:"description,omitempty" trueup:"uninherited" default:""`
	MaxPendingBytes                 *int            `json:"maxPendingBytes,omitempty" f5:"lax"`
	MaxPendingMessages              *int            `json:"maxPendingMessages,omitempty" f5:"lax"`
	MaxRetries                      *int            `json:"maxRetries,omitempty" f5:"lax"`
	PerPeerStats                    *bool           `json:"perPeerStats,omitempty" f5:"lax"`
	TrafficGroup                    *string         `json:"trafficGroup,omitempty" f5:"to=traffic-group" default:"/Common/traffic-group-1"`
	Mirror                          *bool           `json:"mirror,omitempty" f5:"lax"`
	NonregisteredSubscriberCallout  *bool           `json:"nonregisteredSubscriberCallout,omitempty" f5:"lax"`
	NonregisteredSubscriberListener *bool           `json:"nonregisteredSubscriberListener,omitempty" f5:"lax"`
	UseLocalConnection              *bool           `json:"useLocalConnection,omitempty" f5:"lax"`
	ConcurrentSessionsPerSubscriber *int            `json:"concurrentSessionsPerSubscriber,omitempty" f5:"lax"`
	MaxGlobalRegistrations          *int            `json:"maxGlobalRegistrations,omitempty" f5:"lax"`
	DialogEstablishmentTimeout      *time.Duration  `json:"dialogEstablishmentTimeout,omitempty" f5:"lax"`
	RegistrationTimeout             *time.Duration  `json:"registrationTimeout,omitempty" f5:"lax"`
	LogProfile                      *string         `json:"logProfile,omitempty" default:""`
	LogPublisher                    *string         `json:"logPublisher,omitempty" default:""`
	OperationMode                   OperationMode   `json:"operationMode,omitempty" default:"load-balancing"`
	MediaProxy                      MediaProxy      `json:"mediaProxy,omitzero"`
	Session                         SessionTimeouts `json:"session,omitzero"`
	Routes                          []string        `json:"routes,omitzero" trueup:"optional,ref=sip-route" f5:"to=sip-route" default:""`
}

// ObjectID gives the kind and the full path.
func (o SIPRouter) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-sip-router", o.Partition, o.SubPath, o.Name)
}

// OperationMode is the part that a SIP router plays.
type OperationMode string

// The values of [OperationMode].
const (
	OperationModeLoadBalancing           OperationMode = "load-balancing"
	OperationModeApplicationLevelGateway OperationMode = "application-level-gateway"
)

// Values lists the known values.
func (OperationMode) Values() []string {
	return []string{"load-balancing", "application-level-gateway"}
}

// MediaProxy limits the media flows of a SIP call.
type MediaProxy struct {
	_ [0]func()

	MaxMediaSessions       *int           `json:"maxMediaSessions,omitempty" f5:"lax"`
	MediaInactivityTimeout *time.Duration `json:"mediaInactivityTimeout,omitempty" f5:"lax"`
}

// SessionTimeouts bounds SIP transactions and calls.
type SessionTimeouts struct {
	_ [0]func()

	MaxSessionTimeout  *time.Duration `json:"maxSessionTimeout,omitempty" f5:"lax"`
	TransactionTimeout *time.Duration `json:"transactionTimeout,omitempty" f5:"lax"`
}

// SIPSession is an object of ltm/message-routing/sip/profile/session. What is left out
// comes from DefaultsFrom.
type SIPSession struct {
	_ [0]func()

	Name                      string         `json:"name,omitempty" trueup:"key"`
	Partition                 string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                   string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom              string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-sip-session" f5:"to=profile" default:"/Common/sipsession"`
	Description               *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	AllowUnknownMethods       *bool          `json:"allowUnknownMethods,omitempty" f5:"lax"`
	DoNotConnectBack          *bool          `json:"doNotConnectBack,omitempty" f5:"lax"`
	GenerateResponseOnFailure *bool          `json:"generateResponseOnFailure,omitempty" f5:"lax" default:"false"`
	HonorRouteHeader          *bool          `json:"honorRouteHeader,omitempty" f5:"lax"`
	HonorVia                  *bool          `json:"honorVia,omitempty" f5:"lax"`
	InsertRecordRouteHeader   *bool          `json:"insertRecordRouteHeader,omitempty" f5:"lax"`
	InsertViaHeader           *bool          `json:"insertViaHeader,omitempty" f5:"lax"`
	LoopDetection             *bool          `json:"loopDetection,omitempty" f5:"lax"`
	MaintenanceMode           *bool          `json:"maintenanceMode,omitempty" f5:"lax"`
	MaxForwardsCheck          *bool          `json:"maxForwardsCheck,omitempty" f5:"lax" default:"true"`
	PassthruMode              *bool          `json:"passthruMode,omitempty" f5:"lax"`
	EnableSIPFirewall         *bool          `json:"enableSipFirewall,omitempty" f5:"yes,lax"`
	MaxMsgHeaderCount         *int           `json:"maxMsgHeaderCount,omitempty" f5:"lax"`
	MaxMsgHeaderSize          *int           `json:"maxMsgHeaderSize,omitempty" f5:"lax"`
	MaxMsgSize                *int           `json:"maxMsgSize,omitempty" f5:"lax" default:"65535"`
	ServicePort               *int           `json:"servicePort,omitempty" f5:"lax"`
	CustomVia                 *string        `json:"customVia,omitempty"`
	HonorRouteMode            *string        `json:"honorRouteMode,omitempty"`
	LoopDetectionMode         *string        `json:"loopDetectionMode,omitempty"`
	RecordRouteMode           *string        `json:"recordRouteMode,omitempty"`
	Persistence               SIPPersistence `json:"persistence,omitzero"`
}

// ObjectID gives the kind and the full path.
func (o SIPSession) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-sip-session", o.Partition, o.SubPath, o.Name)
}

// SIPPersistence keeps the messages of a call on one peer.
type SIPPersistence struct {
	_ [0]func()

	PersistKey     *string        `json:"persistKey,omitempty" default:"Call-ID"`
	PersistType    *string        `json:"persistType,omitempty" default:"session"`
	PersistTimeout *time.Duration `json:"persistTimeout,omitempty" f5:"lax" default:"180s"`
}

// Kinds gives the package's kinds, for [bigip.Config.Kinds].
func Kinds() []bigip.Kind {
	return []bigip.Kind{
		{
			Object: DiameterPeer{}, Collection: "ltm/message-routing/diameter/peer",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: DiameterRoute{}, Collection: "ltm/message-routing/diameter/route",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: DiameterTransport{}, Collection: "ltm/message-routing/diameter/transport-config",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: DiameterRouter{}, Collection: "ltm/message-routing/diameter/profile/router",
			BuiltIn: []string{"diameterrouter"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: DiameterSession{}, Collection: "ltm/message-routing/diameter/profile/session",
			BuiltIn: []string{"diametersession"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: GenericPeer{}, Collection: "ltm/message-routing/generic/peer",
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: GenericRoute{}, Collection: "ltm/message-routing/generic/route",
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: GenericTransport{}, Collection: "ltm/message-routing/generic/transport-config",
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: GenericRouter{}, Collection: "ltm/message-routing/generic/router",
			BuiltIn: []string{"messagerouter"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: GenericProtocol{}, Collection: "ltm/message-routing/generic/protocol",
			BuiltIn: []string{"genericmsg"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: MQTTPeer{}, Collection: "ltm/message-routing/mqtt/peer",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: MQTTRoute{}, Collection: "ltm/message-routing/mqtt/route",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: MQTTTransport{}, Collection: "ltm/message-routing/mqtt/transport-config",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: MQTTRouter{}, Collection: "ltm/message-routing/mqtt/profile/router",
			BuiltIn: []string{"mqttrouter"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: MQTTSession{}, Collection: "ltm/message-routing/mqtt/profile/session",
			BuiltIn: []string{"mqttsession"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: SIPPeer{}, Collection: "ltm/message-routing/sip/peer",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: SIPRoute{}, Collection: "ltm/message-routing/sip/route",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: SIPTransport{}, Collection: "ltm/message-routing/sip/transport-config",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: SIPRouter{}, Collection: "ltm/message-routing/sip/profile/router",
			BuiltIn: []string{"siprouter", "siprouter-alg"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: SIPSession{}, Collection: "ltm/message-routing/sip/profile/session",
			BuiltIn: []string{"sipsession", "sipsession-alg"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
	}
}
