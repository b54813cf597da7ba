package dev.slipway.executor.claims;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.executor.claims.Places.Place;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlacesTest {
    private final Places places = new Places(20);

    private List<Place> offer(String run, int batches) {
        places.offer(IntStream.range(0, batches)
                .mapToObj(i -> new Place(run, run + i))
                .toList());
        return places.takeFree();
    }

    @Test
    void oneRunGetsTheCapacityAndNoMoreInTheOrderOfItsBatches() {
        List<Place> taken = offer("large", 1000);
        assertThat(taken).hasSize(20);

        places.vacate(taken.getFirst());

        assertThat(places.takeFree()).containsExactly(new Place("large", "large20"));
    }

    @Test
    void aSmallRunStartsAtOnceBesideALargeOneAndThenGainsHalfThePlaces() {
        List<Place> large = offer("large", 1000);

        assertThat(offer("small", 30)).extracting(Place::run).containsExactly("small", "small");
        large.forEach(places::vacate);

        assertThat(places.takeFree())
                .hasSize(18)
                .filteredOn(place -> place.run().equals("small"))
                .hasSize(8);
    }

    @Test
    void manySmallRunsGetNoSparePlacesButTakeTurns() {
        List<Place> first = offer("a", 10);
        offer("b", 15);
        assertThat(offer("c", 1)).isEmpty();

        places.vacate(first.getFirst());

        assertThat(places.takeFree()).containsExactly(new Place("c", "c0"));
        assertThat(places.busy()).isEqualTo(20);
    }
}
