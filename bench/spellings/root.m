/* Cube roots by Newton's method, to a tolerance that each PE reaches in its own time. */
#include <mpl.h>
#include <math.h>
#include <stdio.h>

#define BETTER(x, a) ((2.0 * (x) + (a) / ((x) * (x))) * (1.0 / 3))
#define TOLERANCE    1e-9

#if WAY == 1 /* do and while */
plural double root(plural double a)
{
    plural double x = a, old;

    do {
        old = x;
        x = BETTER(x, a);
    } while (old - x > TOLERANCE);
    return x;
}
#elif WAY == 2 /* a return from an endless loop */
plural double root(plural double a)
{
    plural double x, next;

    for (x = a;; x = next)
        if (x - (next = BETTER(x, a)) <= TOLERANCE)
            return next;
}
#elif WAY == 3 /* recursion */
plural double improve(plural double x, plural double a)
{
    plural double next = BETTER(x, a);

    return x - next > TOLERANCE ? improve(next, a) : next;
}
#define root(a) improve(a, a)
#elif WAY == 4 /* statics, and a function that gives a flag */
plural double guess, target;
plural int step()
{
    plural double old = guess;

    guess = BETTER(guess, target);
    return old - guess > TOLERANCE;
}
plural double root(plural double a)
{
    guess = target = a;
    while (step())
        continue;
    return guess;
}
#elif WAY == 5 /* a record behind a pointer */
struct search { double x, a; int done; };
void refine(plural struct search *s)
{
    plural double next = BETTER(s->x, s->a);

    s->done = s->x - next <= TOLERANCE;
    s->x = next;
}
plural double root(plural double a)
{
    plural struct search s;

    s.x = s.a = a;
    s.done = 0;
    while (!s.done)
        refine(&s);
    return s.x;
}
#endif

main()
{
    plural double sum = 0, a;
    int n;

    for (n = 0; n < 1000; n++) {
        a = 2 + (iproc * 7 + n * 13) % 500;
        sum += root(a);
    }
    printf("%.12g\n", reduceAddd(sum));
    return 0;
}
