package dev.nodgate.notify.routing;

import dev.nodgate.api.RouteView;
import dev.nodgate.notify.delivery.Courier;
import dev.nodgate.notify.delivery.Lane;
import dev.nodgate.notify.delivery.Medium;
import dev.nodgate.notify.subjects.Subject;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Chooses the lanes that hear of a subject. */
@Singleton
public class Routes {
    private final List<Courier> couriers;

    Routes(@All List<Courier> couriers) {
        this.couriers = couriers;
    }

    public boolean reachPeople() {
        return isOn(Medium.SLACK) || isOn(Medium.MAIL) || isOn(Medium.SLACK_WEBHOOK);
    }

    /** Every route that matches; and for a medium that none does, its default. */
    public Set<Lane> lanesFor(Handle sql, Subject subject) {
        if (!reachPeople()) return Set.of();
        Set<Lane> lanes = lanesOf(RouteTable.matching(sql, subject));
        Set<Medium> routed = lanes.stream().map(Lane::medium).collect(Collectors.toSet());
        defaults()
                .filter(lane -> lane.medium() != Medium.WEBHOOK && !routed.contains(lane.medium()))
                .forEach(lanes::add);
        return lanes;
    }

    public Set<Lane> everyLane(Handle sql) {
        Set<Lane> lanes = lanesOf(RouteTable.all(sql));
        defaults().forEach(lanes::add);
        return lanes;
    }

    private Stream<Lane> defaults() {
        return couriers.stream().flatMap(courier -> courier.defaultLanes().stream());
    }

    private Set<Lane> lanesOf(List<RouteView> routes) {
        return routes.stream()
                .map(route -> laneOf(route.to()))
                .filter(lane -> isOn(lane.medium()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    static Lane laneOf(String address) {
        return new Lane(address.contains("@") ? Medium.MAIL : Medium.SLACK, address);
    }

    boolean isOn(Medium medium) {
        return couriers.stream().anyMatch(courier -> courier.media().contains(medium));
    }
}
