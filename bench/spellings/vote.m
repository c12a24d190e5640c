/* A majority vote among five neighbours, on eight boards of bytes at once. */
#include <mpl.h>
#include <stdio.h>

#define BOARDS 8

#if WAY == 1 /* a second array, copied back */
plural char cell[BOARDS], next[BOARDS];
#define CELL(k) cell[k]
void step()
{
    int k;

    for (k = 0; k < BOARDS; k++)
        next[k] = cell[k] + xnetN[1].cell[k] + xnetS[1].cell[k] + xnetE[1].cell[k] + xnetW[1].cell[k] > 2;
    p_memcpy(cell, next, sizeof cell);
}
#elif WAY == 2 /* a function of one board */
plural char cell[BOARDS];
#define CELL(k) cell[k]
plural char majority(c)
plural char c;
{
    if (c + xnetN[1].c + xnetS[1].c + xnetE[1].c + xnetW[1].c > 2)
        return 1;
    return 0;
}
void step()
{
    plural char *p = cell;
    int n = BOARDS;

    for (; n--; p++)
        *p = majority(*p);
}
#elif WAY == 3 /* two blocks that change places */
plural char store[2 * BOARDS], *now = store, *then = store + BOARDS;
#define CELL(k) now[k]
void step()
{
    plural char *t;
    plural int votes;
    int k = 0;

    do {
        votes = now[k] + xnetN[1].now[k] + xnetS[1].now[k];
        votes += xnetE[1].now[k] + xnetW[1].now[k];
        then[k] = votes >= 3 ? 1 : 0;
    } while (++k < BOARDS);
    t = now, now = then, then = t;
}
#elif WAY == 4 /* a record for each board, and a switch */
plural struct board { char alive, votes; } board[BOARDS];
#define CELL(k) board[k].alive
void step()
{
    int k;

    for (k = 0; k < BOARDS; k++)
        board[k].votes = CELL(k) + xnetN[1].CELL(k) + xnetS[1].CELL(k) + xnetE[1].CELL(k) + xnetW[1].CELL(k);
    for (k = 0; k < BOARDS; k++)
        switch (board[k].votes) {
        case 3: case 4: case 5: CELL(k) = 1; break;
        default: CELL(k) = 0;
        }
}
#endif

main()
{
    plural unsigned seed = iproc * 2654435761u, sum = 0;
    int round, k, n;

    for (round = 0; round < 200; round++) {
        for (k = 0; k < BOARDS; k++) {
            seed = seed * 1664525 + 1013904223;
            CELL(k) = seed >> 31;
        }
        for (n = 0; n < 100; n++)
            step();
        for (k = 0; k < BOARDS; k++)
            sum = sum * 3 + CELL(k);
    }
    printf("%u\n", reduceAdd32u(sum * (iproc + 1)));
    return 0;
}
